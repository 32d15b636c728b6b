"""What the checks share: one invented step, taken many times by the real schemes."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from ...keyed import Contexts, uniform
from ...schemes import SCHEMES, Scheme, make_scheme
from ...schemes.base import entropy
from ...schemes.gumbel import race
from ...simulate.writer import pick
from ...tails import BinomialNull
from ..kit.declare import Control, button, choice, slider
from ..pictures.steps import EXAMPLE, EXAMPLES
from . import _formulas as formulas
from ._formulas import Moments, Outcome

SOURCE = "Simulated live: the real schemes on an invented step, with a new window each time."
CHANCES = EXAMPLES[EXAMPLE][1]
WORDS, IDS = list(CHANCES), range(len(CHANCES))
FAVOURITES = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95]
VOCABULARY = 50_000
# With one layer, SynthID has formulas of its own.
ONE_LAYER = {"gumbel": "Gumbel-max", "synthid": "SynthID, 1 layer", "greenlist": "Green list"}


class Trial(NamedTuple):
    """After `context` the scheme made `q`, and a dart thrown at it chose `token`."""

    context: list[int]
    q: list[float]
    token: int


def scheme_control() -> Control:
    names = {"gumbel": "Gumbel-max", "synthid": "SynthID", "textgrain": "textGrain"}
    return choice("scheme", "Scheme", names | {"greenlist": "Green list"}, "key")


def favourite_slider(default: float) -> Control:
    return slider("favourite", "Chance of “warm”", default, FAVOURITES, "model", "{:.0%}")


def seed_button() -> Control:
    return button("seed", "Run again, with a new seed")


def chances(favourite: float) -> list[float]:
    """The worked example, with the first word's chance changed. The rest keep their proportions."""
    first, *rest = CHANCES.values()
    return [favourite, *(x * (1 - favourite) / (1 - first) for x in rest)]


def keyed(name: str, seed: int, one_layer: bool = False) -> Scheme:
    """At its usual settings, under a key that the seed chooses."""
    settings = {"depth": 1} if one_layer and name == "synthid" else {}
    return make_scheme(SCHEMES[name], f"seed {seed}", settings)


def random_tokens(dice: Random, count: int) -> list[int]:
    return dice.choices(range(VOCABULARY), k=count)


def run(scheme: Scheme, p: Sequence[float], count: int, dice: Random) -> list[Trial]:
    draws = [(random_tokens(dice, scheme.window), 1 - dice.random()) for _ in range(count)]
    qs = reweighted(scheme, [context for context, _ in draws], p)
    return [Trial(context, q, pick(q, dart)) for (context, dart), q in zip(draws, qs, strict=True)]


def reweighted(
    scheme: Scheme, contexts: Sequence[Sequence[int]], p: Sequence[float]
) -> Iterator[list[float]]:
    """What `scheme.reweight` gives after each context. Luck is far quicker to deal all at once."""
    columns = list(zip(*contexts, strict=True))
    candidates = [[token] * len(contexts) for token in IDS]
    if scheme.name == "gumbel":
        dealer = Contexts(scheme.number, [*columns, candidates[0]])
        for u in zip(*(map(uniform, dealer.words(each)) for each in candidates), strict=True):
            yield race(p, u).q
    elif isinstance(scheme.null, BinomialNull) and scheme.null.trials == 1:
        # Each candidate has one bit, and steps with the same bits have the same Q.
        deals = zip(*(scheme.scores([*columns, each]) for each in candidates), strict=True)
        known: dict[tuple[float, ...], list[float]] = {}
        for context, bits in zip(contexts, deals, strict=True):
            if bits not in known:
                known[bits] = scheme.reweight(context, IDS, p).q
            yield known[bits]
    else:
        yield from (scheme.reweight(context, IDS, p).q for context in contexts)


def scores(scheme: Scheme, trials: Sequence[Trial]) -> Sequence[float]:
    """As the checker finds them, from the key and the tokens alone."""
    rows = [[*trial.context, trial.token] for trial in trials]
    return scheme.scores(list(zip(*rows, strict=True)))


def outcomes(scheme: Scheme, p: Sequence[float]) -> list[Outcome]:
    """For the green list, or for one layer of SynthID."""
    if scheme.name == "synthid":
        return list(formulas.layer_outcomes(p, scheme.null.mean))
    return list(formulas.green_outcomes(p, scheme.settings["gamma"], scheme.settings["delta"]))


def moments(scheme: Scheme, p: Sequence[float]) -> Moments:
    """By formula, for the schemes in `ONE_LAYER`."""
    if scheme.name == "gumbel":
        return formulas.race_moments(p)
    if scheme.name == "synthid":
        return formulas.layer_moments(p, scheme.null.mean)
    return formulas.green_moments(p, scheme.settings["gamma"], scheme.settings["delta"])


def information(scheme: Scheme, p: Sequence[float]) -> float:
    """By formula, in nats a token. For textGrain it is a ceiling."""
    if scheme.name == "gumbel":
        return entropy(p)
    if scheme.name == "textgrain":
        return float(scheme.settings["beta"]) * entropy(p)
    return formulas.information(outcomes(scheme, p), p)
