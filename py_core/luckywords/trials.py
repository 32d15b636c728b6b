"""Trials of a scheme: its evidence by length, its bias, and its false alarms."""

from collections.abc import Iterable, Sequence
from math import fsum, log10

from .detect import Detector
from .evidence import Evidence, weigh
from .schemes import Scheme
from .tidy import Tidied
from .tokenizer import gpt2


def evidence_by_length(detector: Detector, text: str, lengths: Sequence[int]) -> list[float]:
    """log10 p after each of `lengths` tokens."""
    return _as_pasted(detector, text).running(lengths)


def log10_p(detector: Detector, text: str) -> float:
    return _as_pasted(detector, text).log10_p


def _as_pasted(detector: Detector, text: str) -> Evidence:
    """Unlike `detect`, it takes a text too short to score, which a trial counts as a miss."""
    return weigh(detector.scheme, gpt2().encode(Tidied(text).text))


def flagged(log10_ps: Iterable[float], alpha: float = 0.01) -> int:
    return int(sum(p <= log10(alpha) for p in log10_ps))


def bias(schemes: Sequence[Scheme], ids: Sequence[int], p: Sequence[float]) -> float:
    """The share of probability that sits elsewhere than in P, once Q is averaged over keys."""
    qs = [scheme.reweight([0] * scheme.window, ids, p).q for scheme in schemes]
    means = (fsum(column) / len(qs) for column in zip(*qs, strict=True))
    return fsum(abs(mean - chance) for mean, chance in zip(means, p, strict=True)) / 2


def false_alarms(
    scheme: Scheme, passages: Iterable[Sequence[int]], alpha: float = 0.01
) -> tuple[int, int]:
    """How many unmarked `passages` are flagged, and how many would be if repeats were counted."""
    proper, naive = [], []
    for ids in passages:
        evidence = weigh(scheme, ids)
        proper.append(evidence.log10_p)
        naive.append(scheme.null.log10_p(len(ids) - scheme.unscored, fsum(evidence.scores)))
    return flagged(proper, alpha), flagged(naive, alpha)
