"""What the scenes of an edit share: the text, the latest edit close up, and both walks."""

from ...detection.result import Result
from ..kit import panels
from ..kit.walk import WalkPanel, trail
from ..pictures.damage import damage, first_change
from ..pictures.results import edited_pieces, result_walk


def both_walks(old: Result, new: Result, top: float = 0) -> WalkPanel:
    """The new text's walk, beside the old one's, dotted."""
    before = trail(old.evidence.scheme.null, old.evidence, "before")
    unchanged = list(old.ids) == list(new.ids)
    beside = None if unchanged else before
    return result_walk(new, beside=beside, width=old.tokens, top=top, coins=True)


def scene(
    said: str, heading: str, drafts: tuple[Result, Result, Result], at: int = 0, top: float = 0
) -> panels.StandardFrame:
    """`drafts` are the original, the draft before this one, and this one.

    The close-up is on their latest edit, or on the token `at` if there is none.
    """
    original, previous, latest = drafts
    edited = list(previous.ids) != list(latest.ids)
    return panels.standard(
        said,
        panels.text(heading, edited_pieces(latest, original.ids), lines=4),
        damage(previous, latest, first_change(previous, latest) if edited else at),
        both_walks(original, latest, top),
    )
