"""As marked pages pile up, the key's favourites rise above their usual counts."""

from collections import Counter
from math import ceil

from ...detection import wording
from ...fixtures.files import Fixtures
from ...keyed import NO_TOKEN
from ...simulate.stealing import context_of
from ..kit import panels
from ..kit.declare import Control, Figure, Values
from ..kit.vocabulary import coin
from ..pictures.outside import Heap, HeapsPanel
from . import _theft

PHRASE, WORDS, ROOM = " I know that this is the way it was", 8, 18


def controls(data: Fixtures) -> list[Control]:
    return [_theft.read_control(data), _theft.window_control(data)]


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    window, pages = values["window"], values["pages"]
    thief, scheme = _theft.thief_of(data, window, pages), _theft.scheme_of(data, window)
    listed, right = sum(map(len, thief.favourites.values())), thief.count_right(scheme)
    result = "The thief has not found any favourites yet."
    if listed:
        result = (
            f"In all, the thief has picked {wording.count(listed, 'favourite')}, and"
            f" {right / listed:.0%} are right. Guessing gets {scheme.null.mean:.0%}."
        )
    pile = _theft.pages_read(data, pages, "and counts what comes next")
    return panels.standard(result, pile, _heaps(data, window, pages))


def _heaps(data: Fixtures, window: int, pages: int) -> HeapsPanel:
    phrase, decode = data.tokenizer.encode(PHRASE), data.tokenizer.decode
    context, words = context_of(phrase, len(phrase), window), _words(data, phrase[-1])
    thief, scheme = _theft.thief_of(data, window, pages), _theft.scheme_of(data, window)
    at_the_end = _theft.thief_of(data, window, len(data["stolen.json"]["plain"]))
    seen, most, plain = (
        counts.get(context, Counter())
        for counts in (thief.counts, at_the_end.counts, _theft.plain_counts(data, window))
    )

    def usual(word: int, among: Counter[int]) -> float:
        return among.total() * plain[word] / (plain.total() or 1)

    unit = ceil(max(max(most[word], usual(word, most)) for word in words) / ROOM) or 1
    greens = scheme.scores([*([token] * len(words) for token in context), words])
    heaps = [
        Heap(
            word=decode([word]),
            dots=round(seen[word] / unit),
            usual=round(usual(word, seen) / unit, 2),
            picked=word in thief.favourites.get(context, {}),
            coin=coin(scheme.null, green),
        )
        for word, green in zip(words, greens, strict=True)
    ]
    legend = (
        f"Dot: {wording.count(unit, 'sighting')}. Line: plain text. Full coin: a true favourite."
    )
    return HeapsPanel(
        kind="heaps",
        window=[decode([token]) for token in phrase[len(phrase) - window :]],
        unit=legend if seen else "The thief has not seen this window twice.",
        room=ROOM,
        heaps=heaps,
    )


def _words(data: Fixtures, token: int) -> list[int]:
    """The toy's likeliest short words after `token`."""
    ids, _ = _theft.toy(data).candidates([NO_TOKEN, token])
    texts = {each: data.tokenizer.decode([each]).strip() for each in ids}
    return sorted(ids, key=lambda each: not texts[each].isalpha() or len(texts[each]) > 5)[:WORDS]


FIGURE = Figure("Finding the favourites", _theft.SOURCE, _theft.FILES, controls, frame)
