"""The theorems of mathematics.qmd, against scipy and enumeration, and its figures' simulations."""

import re
from itertools import product
from math import exp, log, prod, sqrt
from random import Random
from statistics import fmean

import numpy as np
import pytest
from pytest import approx
from scipy import integrate, optimize, special, stats

from luckywords.detection.evidence import evidence_for
from luckywords.detection.locate import locate, windows
from luckywords.figures.kit.walk import threshold
from luckywords.figures.maths import _formulas as formulas
from luckywords.figures.maths import _trials as trials
from luckywords.figures.maths import nulls
from luckywords.figures.maths._frontier import TEMPERATURES, best_couplings, mean_gain
from luckywords.schemes.base import entropy
from luckywords.schemes.coupling import couple, divergence
from luckywords.schemes.greenlist import boosted
from luckywords.tails import BinomialNull, GammaNull
from tests.core.test_figures import drawn

STEPS = [np.random.default_rng(k).dirichlet([0.7] * k).tolist() for k in (2, 3, 4, 5)]
each_step = pytest.mark.parametrize("p", STEPS)


def quad(function, low=0, high=1):
    return integrate.quad(function, low, high)[0]


@each_step
def test_the_race_is_fair_and_its_winners_luck_has_the_stated_density(p):
    def wins(w, u):  # given its own uniform, when every other token's is low enough
        return prod(u ** (p[v] / p[w]) for v in range(len(p)) if v != w)

    def density(u):
        return sum(wins(w, u) for w in range(len(p)))

    assert [quad(lambda u, w=w: wins(w, u)) for w in range(len(p))] == approx(p, abs=1e-6)
    assert density(0.7) == approx(sum(0.7 ** (1 / x - 1) for x in p))
    assert formulas.luck_below(p, 0.7) == approx(quad(density, 0, 0.7))
    mean, square = (quad(lambda u, k=k: (-log(1 - u)) ** k * density(u)) for k in (1, 2))
    assert formulas.race_moments(p) == approx((mean, square - mean**2), abs=1e-4)
    assert 1 + formulas.LEAST_SLOPE * entropy(p) < mean < 1 + entropy(p)


def test_the_mean_score_is_the_digamma_function_and_both_its_bounds_are_tight():
    for p in 1, 0.999, 0.5, 0.01, 1e-6:
        h = special.digamma(1 / p + 1) + np.euler_gamma
        assert formulas.winner_moments(p).mean == approx(h, abs=1e-5)
    slopes = [a * special.polygamma(1, a + 1) for a in np.geomspace(1, 1e7)]
    assert slopes == sorted(slopes)
    assert (slopes[0], slopes[-1]) == approx((formulas.LEAST_SLOPE, 1))


@each_step
@pytest.mark.parametrize("theta", [0.5, 0.2])
def test_a_layer_is_a_match_between_two_draws(p, theta):
    outcomes = list(formulas.layer_outcomes(p, theta))
    for _, g, q in outcomes:
        won = [0] * len(p)
        for a, b in product(range(len(p)), repeat=2):
            for winner in [a, b] if g[a] == g[b] else [max(a, b, key=g.__getitem__)] * 2:
                won[winner] += p[a] * p[b] / 2
        assert q == approx(won)
    assert formulas.mean_q(outcomes) == approx(p)
    bit = sum(chance * np.dot(g, q) for chance, g, q in outcomes)
    assert formulas.layer_moments(p, theta).mean == approx(bit)
    left = sum(chance * stats.entropy(q) for chance, _, q in outcomes)
    assert formulas.information(outcomes, p) == approx(stats.entropy(p) - left)


@each_step
@pytest.mark.parametrize(("gamma", "delta"), [(0.25, 2), (0.9, 0.1), (0.5, 10)])
def test_the_green_list_takes_from_likelier_tokens(p, gamma, delta):
    p = sorted(p)
    outcomes = list(formulas.green_outcomes(p, gamma, delta))
    assert all(q == approx(boosted(p, green, delta)) for _, green, q in outcomes)
    ratios = np.divide(formulas.mean_q(outcomes), p)
    assert (np.diff(ratios) < 0).all() and ratios[0] > 1 > ratios[-1]
    green = sum(chance * np.dot(g, q) for chance, g, q in outcomes)
    assert formulas.green_moments(p, gamma, delta).mean == approx(green)


def test_the_nulls_tails_and_true_false_alarm_rates():
    assert exp(-9) * sum(9**k / special.factorial(k) for k in range(5)) == approx(
        stats.gamma.sf(9, 5)
    )
    assert nulls.false_alarm_rate(GammaNull(), 25, 0.05) == approx(0.05, rel=1e-3)
    for n, d, alpha in (25, 1, 0.05), (10, 30, 0.01), (5, 1, 1e-4):
        exact = stats.binom(n * d, 0.25)
        rate = nulls.false_alarm_rate(BinomialNull(d, 0.25), n, alpha)
        assert rate == approx(exact.sf(exact.isf(alpha))) and rate <= alpha


@pytest.mark.parametrize("name", ["gumbel", "synthid", "textgrain", "greenlist"])
def test_unmarked_totals_have_their_null(name):
    scheme, dice = trials.keyed(name, 0), Random(0)
    texts = (trials.random_tokens(dice, scheme.unscored + 10) for _ in range(1500))
    totals = np.array([evidence_for(scheme, text).statistic for text in texts])
    if name in ("gumbel", "textgrain"):
        spread_out = stats.gamma.cdf(totals, 10)
    else:  # a count's p-value is uniform once each step of it is spread out at random
        exact = stats.binom(10 * scheme.null.trials, scheme.null.p)
        spread_out = exact.cdf(totals) - exact.pmf(totals) * np.random.default_rng(0).random(1500)
    assert stats.kstest(spread_out, "uniform").pvalue > 0.001


def test_the_normal_power_and_length_are_near_the_exact_binomial():
    null, marked = BinomialNull(1, 0.25), formulas.Moments(0.35, 0.35 * 0.65)
    n = formulas.length_needed(formulas.Moments(null.mean, null.variance), marked, 0.01, 0.95)
    exact = stats.binom.sf(stats.binom.isf(0.01, n, 0.25), n, 0.35)
    assert exact == approx(0.95, abs=0.015)
    assert formulas.normal_power(marked, n, threshold(null, n, 0.01)) == approx(exact, abs=0.005)


def test_no_test_beats_the_likelihood_ratio_or_the_information_bound():
    p, qs = [0.6, 0.4], [[0.9, 0.1], [0.3, 0.7], [0.75, 0.25]]
    texts = list(product((0, 1), repeat=3))
    plain = np.array([prod(p[w] for w in text) for text in texts])
    marked = np.array([prod(q[w] for q, w in zip(qs, text, strict=True)) for text in texts])
    tests = np.array(list(product((0, 1), repeat=len(texts))))
    alarms, powers = tests @ plain, tests @ marked
    walks = np.cumprod([[q[w] / p[w] for q, w in zip(qs, t, strict=True)] for t in texts], axis=1)
    for k in 0.5, 1.2, 2, 3:
        best = walks[:, -1] >= k
        assert powers[alarms <= plain[best].sum() + 1e-12].max() == approx(marked[best].sum())
        assert 0 < plain[walks.max(axis=1) >= k].sum() <= 1 / k
    nats = stats.entropy(marked, plain)
    assert nats == approx(sum(formulas.kl(q, p) for q in qs))
    for alarm, power in zip(alarms[1:-1], powers[1:-1], strict=True):
        assert power <= formulas.most_power(nats, alarm) + 1e-8
    assert stats.entropy([r := formulas.most_power(2, 0.01), 1 - r], [0.01, 0.99]) == approx(2)


def test_the_best_coupling_is_scipys_and_the_solver_is_near_it_and_within_budget():
    rho, gains = np.array([0.5, 0.3, 0.2]), np.random.default_rng(1).normal(size=(3, 4))
    free = np.outer(rho, [0.25] * 4)
    curve = list(best_couplings(rho.tolist(), gains.tolist()))
    for best in curve[6], curve[12]:
        budget = special.rel_entr(best, free).sum()

        def sums(x):
            return [*(x.reshape(3, 4).sum(1) - rho), *(x.reshape(3, 4).sum(0) - 0.25)[1:]]

        def room(x, budget=budget):
            return budget - special.rel_entr(x, free.ravel()).sum()

        found = optimize.minimize(
            lambda x: -x @ gains.ravel(),
            free.ravel(),
            bounds=[(1e-9, 1)] * 12,
            constraints=[{"type": "eq", "fun": sums}, {"type": "ineq", "fun": room}],
            tol=1e-10,
        )
        assert mean_gain(best, gains) == approx(-found.fun, abs=1e-4)
        ours = np.array(couple(rho.tolist(), gains.tolist(), budget)[0])
        assert sums(ours.ravel()) == approx([0] * 6, abs=1e-12) and room(ours.ravel()) > -1e-12
        assert -found.fun - 0.02 < mean_gain(ours, gains) < -found.fun + 1e-4
        lost = stats.entropy(rho) - stats.entropy(ours).mean()
        assert divergence(rho, ours.tolist()) == approx(lost)
    (d0, g0), (d1, g1) = ((divergence(rho, c), mean_gain(c, gains)) for c in curve[9:11])
    assert TEMPERATURES[10] < (g1 - g0) / (d1 - d0) < TEMPERATURES[9]


def test_the_search_tries_k_stretches_and_pays_for_each():
    for tokens in range(16, 1100):
        assert formulas.stretches_tried(tokens) == len(set(windows(tokens))) < tokens / 4
    text = evidence_for(trials.keyed("gumbel", 0), trials.random_tokens(Random(0), 100))
    least = min(stats.gamma.sf(sum(text.scores[a:b]), b - a) for a, b in windows(100))
    level = least * formulas.stretches_tried(100)
    assert locate(text, 1.001 * level) and not locate(text, 0.999 * level)


@pytest.mark.parametrize("name", ["gumbel", "synthid", "greenlist"])
def test_the_real_schemes_score_as_the_formulas_say(name):
    scheme, p = trials.keyed(name, 0, one_layer=True), trials.chances(0.6)
    steps = trials.run(scheme, p, 4000, Random(0))
    scores, (mean, variance) = trials.scores(scheme, steps), trials.moments(scheme, p)
    assert fmean(scores) == approx(mean, abs=3.5 * sqrt(variance / 4000))
    ratios = [log(step.q[step.token] / p[step.token]) for step in steps]
    assert fmean(ratios) == approx(trials.information(scheme, p), abs=3.5 * stats.sem(ratios))


@pytest.mark.parametrize("name", ["gumbel", "synthid", "greenlist"])
def test_dealing_all_the_luck_at_once_gives_each_step_the_schemes_own_q(name):
    scheme, p = trials.keyed(name, 3, one_layer=True), trials.chances(0.4)
    for step in trials.run(scheme, p, 300, Random(1)):
        assert step.q == scheme.reweight(step.context, trials.IDS, p).q


def numbers(name, **values):
    return [float(x) for x in re.findall(r"\d+(?:\.\d+)?", drawn(name, **values)["result"])]


def test_the_figures_show_what_the_page_says_of_them():
    for scheme in "gumbel", "synthid", "textgrain", "greenlist":
        model, formula, found, error = numbers("fairness", scheme=scheme)
        assert abs(found - formula) < 3.5 * error
        assert (model - found > 3.5 * error) == (scheme == "greenlist")

    model, found, error, _, written = numbers("sequences", repeats="dart")
    assert abs(found - model) < 3.5 * error and written == 8
    assert numbers("sequences", repeats="key")[-1] < 4

    _, formula, found, *_ = numbers("power", scheme="greenlist")
    assert abs(found - formula) < 17
    assert numbers("power", favourite=0.3)[-1] == 11

    formula, _, _, found, error = numbers("density")
    assert abs(found - formula) < 3.5 * error

    found, error, ceiling, _, crossed, allowed = numbers("ratio")
    assert abs(found - ceiling) < 3.5 * error and crossed < allowed

    for seed in range(3):
        budget, lost, gained, best = numbers("transport", seed=seed)
        assert lost <= budget and best - 0.015 < gained <= best
        rivals, curve = drawn("transport", seed=seed)["panels"][0]["marks"][:2]
        x, y = np.transpose(rivals["points"])
        assert (y <= np.interp(x, *np.transpose(curve["points"])) + 0.005).all()

    _, level, corrected, _, naive = numbers("search", tokens=512)
    assert corrected <= 2 * level and naive > 50
