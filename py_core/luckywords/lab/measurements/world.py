"""The measurements of the essay on the world."""

from ..context import Files, Lab
from . import assistant, classwork, style


def measure(lab: Lab) -> Files:
    return assistant.measure(lab) | classwork.measure(lab) | style.measure(lab)
