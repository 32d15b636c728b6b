"""Lucky Words: write and detect watermarked text. Detection needs the standard library alone."""

from .detect import Detector
from .errors import InputError
from .result import Result

__all__ = ["Detector", "InputError", "Result"]
