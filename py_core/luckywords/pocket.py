"""The pocket model: a toy that has counted which tokens follow which in GPT-2's recorded output.

It needs no download and writes at once, under any key. Its sentences wander.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache


class Pocket:
    """Trigram counts backed by bigram counts. `tokens` is the screened text, end to end."""

    def __init__(self, tokens: Sequence[int]) -> None:
        self._after: dict[tuple[int, ...], Counter[int]] = defaultdict(Counter)
        for a, b, c in zip(tokens, tokens[1:], tokens[2:], strict=False):
            self._after[a, b][c] += 1
            self._after[(b,)][c] += 1
        self._after[()] = Counter(tokens)
        self._mixed = lru_cache(maxsize=4096)(self._mix)

    def next_tokens(
        self, prompt: Sequence[int], temperature: float = 1.0, top_k: int = 50
    ) -> tuple[list[int], list[float]]:
        """The candidates after `prompt`, and their probabilities P: as `Sampler.next_tokens`."""
        ranked = self._mixed(tuple(prompt[-2:]))[: top_k or None]
        weights = [(chance / ranked[0][1]) ** (1 / temperature) for _, chance in ranked]
        total = sum(weights)
        return [token for token, _ in ranked], [weight / total for weight in weights]

    def _mix(self, context: tuple[int, ...]) -> list[tuple[int, float]]:
        """A context is trusted more, the more often it was met for each token that followed it."""
        known = [self._after[c] for c in (context, context[-1:]) if c in self._after]
        mixed: dict[int, float] = defaultdict(float)
        left = 1.0
        for counts in known or [self._after[()]]:
            total = counts.total() + len(counts) / 2
            for token, times in counts.items():
                mixed[token] += left * times / total
            left *= len(counts) / 2 / total
        return sorted(mixed.items(), key=lambda pair: -pair[1])
