"""Gumbel-max's test: a passage's total score against the totals that chance gives."""

from functools import partial

from .kit.bell import SOURCE, bell, bell_controls
from .kit.declare import Figure

FIGURE = Figure(
    "The total against chance",
    SOURCE,
    ("passages.json",),
    partial(bell_controls, "gumbel"),
    partial(bell, "gumbel"),
)
