import json
import random
import unicodedata
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from luckywords import Detector, InputError
from luckywords.detection import wording
from luckywords.text.tokenizer import gpt2
from tests.helpers import SCHEMES, demo_key, human_text, shown, write

IDS = [464, 3329, 373, 4692, 11, 290, 262, 3329, 373, 4692, 11, 290, 991]


@pytest.mark.parametrize(
    ("key", "window", "expected"),
    [(7, 4, (11, 15.42459, 0.099243)), (2**40 + 5, 6, (13, 19.25145, 0.054346))],
)
def test_vllm_check_values(key, window, expected):
    result = Detector("gumbel", key, window=window).detect(IDS)
    assert (result.scored, result.statistic, result.p_value) == pytest.approx(expected, rel=1e-5)
    assert result.running()[-1] == pytest.approx(result.log10_p)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_right_key_alone_finds_the_mark(scheme):
    right = Detector(scheme, "right")
    ids = write(right.scheme, 200)
    assert right.detect(ids).log10_p < -6
    assert Detector(scheme, "wrong").detect(ids).verdict == "not-detected"
    assert Detector(scheme, "wrong").detect(ids[:79]).verdict == "too-short"


@pytest.mark.parametrize("scheme", SCHEMES)
def test_null_p_values(scheme):
    rng, detector = random.Random(1), Detector(scheme, 5)
    p = np.array([detector.detect(rng.choices(range(50257), k=25)).p_value for _ in range(4000)])
    if scheme in ("gumbel", "textgrain"):
        assert stats.kstest(p, "uniform").pvalue > 0.01
    for alpha in 0.001, 0.01, 0.1, 0.5:
        assert stats.binomtest(int((p <= alpha).sum()), len(p), alpha, "greater").pvalue > 0.001


def boilerplate(kind):
    rng = random.Random(2)
    lines = {
        "sentence": lambda i: "The committee will meet again on the first Tuesday of next month.",
        "table": lambda i: (
            f"| {i} | {rng.randrange(90)}.{rng.randrange(10)} | {rng.choice(['yes', 'no'])} |"
        ),
        "list": lambda i: f"- Item {i}: see above",
        "code": lambda i: f"    if (x[{rng.randrange(40)}] > 0) {{ total += y[{i % 17}]; }}",
    }[kind]
    return "\n".join(map(lines, range(50 if kind == "sentence" else 300)))


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("kind", ["sentence", "table", "list", "code"])
@pytest.mark.slow
def test_repetitive_text_is_flagged_no_more_than_chance(scheme, kind):
    text = boilerplate(kind)
    results = [Detector(scheme, key).detect(text) for key in range(100)]
    assert sum(r.verdict == "detected" for r in results) <= 4
    assert min(r.log10_p for r in results) > -4.5
    assert results[0].scored < results[0].tokens * 0.8


@pytest.mark.parametrize("scheme", SCHEMES)
def test_text_as_people_save_it(scheme):
    detector, clean = (
        Detector(scheme, demo_key()),
        shown(scheme)["text"].strip() + "\nA café, naïve.",
    )
    expected = detector.detect(clean)
    assert expected.verdict == "detected"
    for variant in (
        "\ufeff" + clean.replace("\n", "\r\n") + "\r\n",
        clean.replace("\n", " \t\r"),
        unicodedata.normalize("NFD", clean),
        clean.replace(" the ", "\xa0the\u202f"),
        "\u200b".join(clean),
    ):
        assert detector.detect(variant).to_dict() == expected.to_dict()
    assert wording.hidden_characters(detector.detect(f"{clean}\u200b\u200b")) == [
        "2 × U+200B zero width space"
    ]


def test_ids_are_scored_untouched_and_may_be_an_array():
    detector, ids = Detector("gumbel", 1), gpt2().encode(" \n" + human_text())
    assert detector.detect(np.array(ids)).ids == ids
    assert detector.detect(human_text()).ids != ids


def test_a_p_value_too_small_for_a_float():
    detector = Detector("gumbel", 1)
    result = detector.detect(write(detector.scheme, 3000))
    assert result.log10_p < -400
    assert "10^" in wording.explanation(result)
    json.dumps(result.to_dict(), allow_nan=False)


@pytest.mark.parametrize(
    ("log10_p", "odds", "p"),
    [
        (-2, "100", "0.010"),
        (-1.999, "99", "0.010"),
        (-6.5, "3.1 million", "3.2 × 10^-7"),
        (-400.001, "10^400", "1.0 × 10^-400"),
    ],
)
def test_numbers_in_words(log10_p, odds, p):
    assert (wording.one_in(log10_p), wording.p_value(log10_p)) == (odds, p)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (" \r\n\u200b", "empty"),
        ("Too short", "window of 4"),
        ([], "no token ids"),
        ([1, 2, 3, 4, 50257], "50257 at position 4"),
        ([1, 2, 3, -4, 5], "-4 at position 3"),
        ([1.5] * 9, "whole numbers"),
        ([[1, 2, 3, 4, 5]], "flat list"),
        (b"some bytes here", "decode"),
        ("%PDF-1.4 1 0 obj and so on", "PDF"),
        ("UTF-16 text".encode("utf-16-le").decode(), "not plain text"),
    ],
    ids=range(10),
)
def test_bad_input(given, cause):
    with pytest.raises(InputError, match=cause):
        Detector("gumbel", 1).detect(given)


@pytest.mark.parametrize(
    ("scheme", "key", "settings", "cause"),
    [
        ("gumble", 1, {}, "choose from gumbel"),
        ("textgrain", 1, {"betta": 1}, "no setting 'betta'.*beta"),
        ("textgrain", 1, {"beta": 1.5}, "from 0 to 1"),
        ("textgrain", 1, {"beta": "nan"}, "from 0 to 1"),
        ("gumbel", 1, {"window": 2.5}, "whole number"),
        ("synthid", "1,2,3", {"depth": 30}, "depth must be 3"),
        ("greenlist", 1, {"rule": "selfhash"}, "philox or transformers"),
        ("greenlist", 1, {"rule": "transformers", "window": 4}, "window must be 1"),
    ],
)
def test_bad_settings(scheme, key, settings, cause):
    with pytest.raises(InputError, match=cause):
        Detector(scheme, key, **settings)


def test_a_tokenizer_need_not_be_hashable():
    ours = SimpleNamespace(name="mine", size=gpt2().size, encode=gpt2().encode)
    text = human_text()
    found = Detector("gumbel", 1, tokenizer=ours).detect(text)
    assert found.log10_p == Detector("gumbel", 1).detect(text).log10_p
