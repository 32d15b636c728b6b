"""Writing with a real model. Needs the `generate` extra: torch and transformers."""

from .hook import Watermark
from .sampler import Passage, Sampler

__all__ = ["Passage", "Sampler", "Watermark"]
