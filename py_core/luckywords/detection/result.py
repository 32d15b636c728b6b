"""What a detector found, tied back to the text as it was given."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import log10
from typing import Any, Literal, NamedTuple

from ..text.restore import restore
from ..text.tidy import Tidied
from ..text.tokenizer import Tokenizer
from .evidence import Evidence
from .locate import Span, locate

ENOUGH_TOKENS = 80

Verdict = Literal["detected", "not-detected", "too-short"]


class Source(NamedTuple):
    """One reading of a text: where a result's ids came from."""

    tidied: Tidied
    tokenizer: Tokenizer
    undone: Mapping[str, int]  # how the restored reading differs, whichever reading this is
    is_restored: bool


def readings(text: str, tokenizer: Tokenizer) -> list[Source]:
    """The text as given and, only if it shows signs of having travelled, the text restored."""
    tidied = Tidied(text)
    restored, undone = restore(tidied)
    as_given = Source(tidied, tokenizer, undone, is_restored=False)
    if not undone:
        return [as_given]
    return [as_given, Source(restored, tokenizer, undone, is_restored=True)]


class Result:
    """One text tested against one key. `scores` and `counted` have an entry for each token.

    If it is the best of several `tries`, each p-value is multiplied by their number (Bonferroni).
    """

    def __init__(
        self,
        ids: Sequence[int],
        evidence: Evidence,
        source: Source | None,
        alpha: float,
        located: bool,
        tries: int = 1,
    ) -> None:
        self.ids, self.evidence, self.source = ids, evidence, source
        self.alpha, self.log10_alpha, self.located = alpha, log10(alpha), located
        self.tries = tries
        self.tokens, self.scored = len(ids), evidence.scored
        self.scores, self.counted = evidence.scores, evidence.counted
        self.statistic, self.log10_p = evidence.statistic, self._corrected(evidence.log10_p)
        # The test of the whole text and the search for parts share the false-alarm rate.
        self.level = alpha / 2 if located else alpha
        self.learned: dict[str, dict[str, float]] = {}  # see learned.py; never part of the verdict

    def running(self, lengths: Sequence[int] | None = None) -> list[float]:
        """log10 p after each of `lengths` tokens, as in `Evidence.running`."""
        return [self._corrected(log10_p) for log10_p in self.evidence.running(lengths)]

    @cached_property
    def token_spans(self) -> list[Span]:
        """The marked parts, in tokens, if `locate` was asked for."""
        found = locate(self.evidence, self.level / self.tries) if self.located else []
        return [Span(start, end, self._corrected(log10_p)) for start, end, log10_p in found]

    @property
    def strongest_log10_p(self) -> float:
        """Of the whole text or of any marked part."""
        return min([self.log10_p, *(span.log10_p for span in self.token_spans)])

    @property
    def p_value(self) -> float:
        """Of the whole text. Below 1e-308 a float is 0, so prefer `log10_p`."""
        return float(10**self.log10_p)

    @property
    def whole_text_passes(self) -> bool:
        return self.log10_p <= log10(self.level)

    @property
    def verdict(self) -> Verdict:
        if self.whole_text_passes or self.token_spans:
            return "detected"
        return "too-short" if self.scored < ENOUGH_TOKENS else "not-detected"

    @property
    def hidden(self) -> dict[str, int]:
        """How many of each invisible character were dropped before scoring."""
        return dict(self.source.tidied.hidden) if self.source else {}

    @property
    def restored(self) -> dict[str, int]:
        """What was undone for a second reading, as names with counts. Empty if there was none."""
        return dict(self.source.undone) if self.source else {}

    def offsets(self, start: int, end: int) -> tuple[int, int]:
        """Where tokens `start` up to `end` lie in the text as given. Ids have only positions."""
        if not self.source:
            return start, end
        tidied, offsets = self.source.tidied, self._tidy_offsets
        return tidied.start(offsets[start][0]), tidied.end(offsets[end - 1][1])

    @property
    def spans(self) -> list[Span]:
        """The marked parts, if `locate` was asked for."""
        return [Span(*self.offsets(s.start, s.end), s.log10_p) for s in self.token_spans]

    def to_dict(self) -> dict[str, Any]:
        fields = "tokens", "scored", "statistic", "p_value", "log10_p", "verdict", "restored"
        summary = {name: getattr(self, name) for name in fields}
        if self.located:
            summary["spans"] = [span._asdict() for span in self.spans]
        if self.tries > 1:
            summary["tries"] = self.tries
        if self.learned:
            summary["learned"] = self.learned
        return summary

    def __repr__(self) -> str:
        return f"Result({', '.join(f'{k}={v!r}' for k, v in self.to_dict().items())})"

    def _repr_html_(self) -> str:
        from ..jupyter import (
            result_html,
        )  # it draws with the figures' parts, which need this module

        return result_html(self)

    def _corrected(self, log10_p: float) -> float:
        return min(log10_p + log10(self.tries), 0.0)

    @cached_property
    def _tidy_offsets(self) -> list[tuple[int, int]]:
        assert self.source
        return self.source.tokenizer.offsets(self.source.tidied.text, self.ids)


def best_of(results: Sequence[Result]) -> Result:
    """The strongest of several tests of one text, paying for them all. The first wins a tie.

    Which tests to run must be settled without a look at their scores.
    """
    if len(results) == 1:
        return results[0]
    corrected = []
    for one in results:
        tries = one.tries * len(results)
        corrected.append(Result(one.ids, one.evidence, one.source, one.alpha, one.located, tries))
        corrected[-1].learned = one.learned
    return min(corrected, key=lambda result: result.strongest_log10_p)
