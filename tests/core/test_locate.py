import random
from itertools import product
from math import log10
from time import process_time

import pytest
from scipy.stats import binomtest

from luckywords import Detector
from luckywords.detection.evidence import Evidence
from luckywords.detection.locate import _scan, _Stretches, locate, windows
from luckywords.detection.result import Result, best_of
from luckywords.lab import human
from tests.helpers import SCHEMES, demo_key, fixture, recorded, shown, write


def overlap(a, b):
    """Intersection over union."""
    return max(0, min(a[1], b[1]) - max(a[0], b[0])) / (max(a[1], b[1]) - min(a[0], b[0]))


def test_windows_double_overlap_by_half_and_end_flush():
    assert list(windows(15)) == []
    assert list(windows(35)) == [(0, 16), (8, 24), (16, 32), (19, 35), (0, 32), (3, 35)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scheme", "rate"),
    [("gumbel", 0.97), ("synthid", 0.97), ("greenlist", 0.7), ("textgrain", 0.65)],
)
def test_a_hundred_real_tokens_are_found_among_ten_thousand(scheme, rate):
    """The count must fit the rate that we claim. A true rate fails on one seed in a thousand."""
    rng, passages, found = random.Random(0), recorded(scheme), 0
    prose = [token for address in human.addresses() for token in address]
    for passage in passages:
        start, at = rng.randrange(len(prose) - 10_000), rng.randrange(10_001)
        ids = prose[start : start + 10_000]
        ids[at:at] = passage.ids[:100]
        spans = passage.detector.detect(ids, locate=True).spans
        found += any(overlap(span[:2], (at, at + 100)) >= 0.8 for span in spans)
    assert binomtest(found, len(passages), rate, "less").pvalue > 0.001


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_span_leaves_out_a_repeated_line_beside_it(scheme):
    rng, found = random.Random(0), 0
    for passage in recorded(scheme)[:50]:
        block = rng.choices(range(50257), k=12) * 40
        spans = passage.detector.detect(block + passage.ids[:200] + block, locate=True).spans
        found += bool(spans)
        assert all(span.start >= 480 - 40 and span.end <= 680 + 40 for span in spans)
    assert found >= 45


@pytest.mark.slow
def test_time_grows_in_step_with_the_number_of_spans():
    def seconds(count):
        scores = ([5.0] * 20 + [0.5] * 60) * count
        evidence = Evidence(Detector("gumbel", 1).scheme, scores, list(range(len(scores))))
        start = process_time()
        assert len(locate(evidence, 0.01)) == count
        return process_time() - start

    assert seconds(3000) < 25 * seconds(300)


@pytest.mark.slow
@pytest.mark.parametrize("scheme", SCHEMES)
def test_human_prose_gets_no_more_alarms_than_alpha(scheme):
    passages = human.passages(1500, 500)
    results = [
        Detector(scheme, i % 10).detect(p, alpha=0.05, locate=True) for i, p in enumerate(passages)
    ]
    alarms = sum(r.verdict == "detected" for r in results)
    assert binomtest(alarms, len(results), 0.05, "greater").pvalue > 0.05
    assert sum(bool(r.spans) for r in results) <= 0.025 * len(results)


@pytest.mark.parametrize(("scheme", "gap"), [("gumbel", 100), *product(SCHEMES, [300, 3000])])
def test_several_spans_including_at_both_ends(scheme, gap):
    strong = {"textgrain": {"beta": 1}, "greenlist": {"delta": 10}}.get(scheme, {})
    detector, rng, ids, truth = Detector(scheme, 1, **strong), random.Random(gap), [], []
    for seed in range(3):
        ids += rng.choices(range(50257), k=gap) if seed else []
        truth.append((len(ids), len(ids) + 100))
        ids += write(detector.scheme, 100, seed)
    spans = detector.detect(ids, locate=True).spans
    assert len(spans) == 3
    assert all(overlap(span[:2], true) > 0.8 for span, true in zip(spans, truth, strict=True))


def test_earlier_words_do_not_mask_a_span():
    detector = Detector("gumbel", 1, window=1)
    marked = write(detector.scheme, 60)
    earlier = [token for context in marked for token in (context, 11)] + list(range(1000, 2000))
    result = detector.detect(earlier + marked, locate=True)
    assert not any(result.counted[-59:])
    assert overlap(result.spans[0][:2], (len(earlier), result.tokens)) > 0.8


def test_a_span_has_its_best_windows_corrected_p():
    detector = Detector("gumbel", 1)
    result = detector.detect(write(detector.scheme, 64), locate=True)
    assert 10 ** (result.spans[0].log10_p - result.log10_p) == pytest.approx(7 + 3 + 1)


def test_offsets_are_characters_of_the_text_as_given():
    paragraphs, marked = fixture("human.json")["paragraphs"], shown("gumbel")["text"].strip()
    before = "\ufeff" + "“😀” e\u0301\u200b 中文\r\n" * 60 + "\r\n\r\n".join(paragraphs) + "\r\n"
    text = before + marked + "\r\n" + paragraphs[0]
    (span,) = Detector("gumbel", demo_key()).detect(text, locate=True).spans
    assert overlap(span[:2], (len(before), len(before) + len(marked))) > 0.85


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_scan_passes_the_same_windows_as_testing_each_exactly(scheme):
    passage, prose = recorded(scheme)[0], human.addresses()[0]
    ids = [*prose[:700], *passage.ids, *prose[700:1000]]
    text, tried = _Stretches(passage.detector.detect(ids).evidence), list(windows(len(ids)))
    bar = log10(0.05 / len(tried))
    exact = [window for window in tried if text.null.log10_p(*text.sum(*window)) <= bar]
    assert [span[:2] for span in _scan(text, 0.05)] == exact != []


def test_a_winner_of_two_rounds_has_the_spans_of_one_search_at_its_final_level():
    passage, prose = recorded("gumbel")[0], human.addresses()[0]
    counts = set()
    for marked in range(0, 60, 4):
        one = passage.detector.detect([*prose[:600], *passage.ids[:marked]], locate=True)
        twice = best_of([best_of([one] * 2)] * 4)
        assert twice.token_spans == Result(one.ids, one.evidence, None, 0.01, True, 8).token_spans
        counts.add(len(twice.token_spans))
    assert counts == {0, 1}
