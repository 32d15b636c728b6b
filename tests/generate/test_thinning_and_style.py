"""The parts of the essay on the world that need torch."""

from functools import partial
from types import SimpleNamespace

import pytest
import torch
from scipy import special, stats

from luckywords.generate import Sampler
from luckywords.generate.marks import mark_for
from luckywords.generate.thinning import Thinning
from luckywords.lab import binoculars
from luckywords.lab.binoculars import score
from luckywords.schemes import make_scheme
from tests.generate.tiny import tiny_model


def test_dropping_finished_rows_changes_no_answer():
    sampler, rows = Sampler((tiny_model("llama"), None)), [[5, 6, 7], [9], [5, 6, 7], [8, 3]] * 4
    mark = mark_for([make_scheme("synthid", key) for key in range(len(rows))], sampler.device)

    def write():
        return sampler.write(rows, mark, 20, range(len(rows)), 1.0, 50, lambda _: None)[0]

    whole = write()
    ends = whole[:6, 1::6].flatten()
    sampler._decoder = partial(Thinning, ends=ends)
    thinned, is_end = write(), torch.isin(whole, ends).long()
    before_the_end = is_end.cumsum(1) - is_end == 0
    assert torch.equal(thinned[before_the_end], whole[before_the_end])
    assert len(set(before_the_end.sum(1).tolist())) > 3 and not torch.equal(thinned, whole)


def test_binoculars_is_surprisal_over_cross_entropy():
    observer, performer = torch.randn(2, 5, 9, generator=torch.Generator().manual_seed(0))
    p, q = (special.softmax(logits.numpy(), axis=1) for logits in (observer, performer))
    ids = [3, 0, 8, 3, 1]
    surprisal = -special.xlogy(1, q[range(5), ids]).mean()
    cross = (stats.entropy(p, axis=1) + stats.entropy(p, q, axis=1)).mean()
    assert score(observer, performer, torch.tensor(ids)) == pytest.approx(surprisal / cross, 1e-5)


@torch.no_grad()
def test_a_texts_style_score_does_not_depend_on_its_batch(monkeypatch):
    models = {kind: tiny_model(kind) for kind in ("llama", "gpt2")}
    tokenizer = SimpleNamespace(encode=lambda text: list(text.encode()), get_vocab=dict)
    monkeypatch.setattr(binoculars, "_load", lambda name, device: (models[name], tokenizer))
    texts = ["The harbour was quiet, and the ferry late."[:n] for n in (30, 3, 41, 9, 9, 17, 2, 25)]
    alone = []
    for ids in (torch.tensor(tokenizer.encode(text)) for text in texts):
        logits = (model(ids[None, :-1]).logits[0] for model in models.values())
        alone.append(score(*logits, ids[1:]))
    assert binoculars.scores(*models, texts, "cpu") == pytest.approx(alone, abs=1e-4)
