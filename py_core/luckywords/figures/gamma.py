"""textGrain's test: a passage's total score against the Gamma distribution."""

from functools import partial

from .kit.bell import SOURCE, bell, bell_controls
from .kit.declare import Figure

FIGURE = Figure(
    "textGrain’s total against chance",
    SOURCE,
    ("passages.json",),
    partial(bell_controls, "textgrain"),
    partial(bell, "textgrain"),
)
