import pytest

from luckywords import Detector
from luckywords.keyed import NO_TOKEN
from luckywords.lab.screen import is_fit
from luckywords.simulate.pocket import Pocket
from luckywords.simulate.writer import Writer
from luckywords.text.tokenizer import gpt2
from tests.helpers import fixture


def test_the_longer_context_counts_for_more():
    pocket = Pocket([1, 2, 3] * 5 + [9, 2, 4] * 9)
    ids, p = pocket.next_tokens([1, 2])
    assert ids == [3, 4]
    assert sum(p) == pytest.approx(1)
    assert pocket.next_tokens([1, 2], temperature=0.5)[1][0] > p[0]
    assert pocket.next_tokens([77], top_k=1) == ([2], [1.0])


def test_a_context_with_no_follower_falls_back_to_a_shorter_one():
    pocket = Pocket([5, 1, 2, 2, 1, 3, 4])
    assert pocket.next_tokens([4, 1]) == pocket.next_tokens([1]) == ([2, 3], [0.5, 0.5])
    assert pocket.next_tokens([5, 1])[1][0] > 0.5
    assert pocket.next_tokens([3, 4]) == pocket.next_tokens([NO_TOKEN]) == pocket.next_tokens([])


def test_the_shipped_model_is_fit_for_class_and_takes_a_mark():
    tokens, detector = fixture("pocket.json")["tokens"], Detector("textgrain", "any key")
    assert is_fit(gpt2().decode(tokens))
    pocket, writer = Pocket(tokens), Writer(detector.scheme)
    for at in range(50):
        few, every = (pocket.next_tokens(tokens[at : at + 2], top_k=k)[1] for k in (6, 0))
        assert few == pytest.approx([p / sum(every[:6]) for p in every[:6]])
    for _ in range(150):
        writer.step(*pocket.next_tokens(writer.ids))
    assert detector.detect(gpt2().decode(writer.ids)).log10_p < -4
