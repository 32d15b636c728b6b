"""What the figures of the chat model share."""

from ...fixtures.files import Fixtures
from ..kit.declare import Control, choice

TASKS = {
    "story": "Story",
    "essay": "School essay",
    "email": "Email",
    "explanation": "Explanation",
    "code": "Code",
    "sum": "Arithmetic",
    "proofreading": "Proofreading",
    "translation": "Translation",
}


def scheme_control(data: Fixtures) -> Control:
    titles = {name: m["title"] for name, m in data["assistant.json"]["methods"].items()}
    return choice("scheme", "Marked with", titles, "key")._replace(default="gumbel")
