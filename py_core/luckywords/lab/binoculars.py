"""Binoculars (Hans et al. 2024): a guess, from style alone, at whether a model wrote a text.

The score is how surprised one model is by the text, divided by how surprised it would be by a
related model's choices at the same places. A low score suggests a machine.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from ..errors import InputError
from ..generate.model import choose_device, load
from .progress import each

BATCH = 5  # texts
_load = cache(load)


def score(observer_logits: Tensor, performer_logits: Tensor, ids: Tensor) -> float:
    """The logits [tokens, vocabulary] are each model's predictions of `ids` [tokens]."""
    surprise = cross_entropy(performer_logits, ids)
    expected = cross_entropy(performer_logits, observer_logits.softmax(1))
    return float(surprise / expected)


def scores(observer: str, performer: str, texts: Sequence[str], device: str) -> list[float]:
    where = choose_device(device)
    (first, tokenizer), (second, other) = _load(observer, where), _load(performer, where)
    if tokenizer.get_vocab() != other.get_vocab():
        raise InputError("style.observer and style.performer must share a tokenizer")
    rows = [torch.tensor(tokenizer.encode(text), device=where) for text in texts]

    def score_batch(numbers: list[int]) -> Iterator[tuple[int, float]]:
        """The padding follows each text, where a causal model cannot see it."""
        ids = pad_sequence([rows[n][:-1] for n in numbers], batch_first=True)
        logits = (model(ids, use_cache=False).logits.float() for model in (first, second))
        for n, observed, performed in zip(numbers, *logits, strict=True):
            end = len(rows[n]) - 1
            yield n, round(score(observed[:end], performed[:end], rows[n][1:]), 4)

    by_length = sorted(range(len(rows)), key=lambda n: len(rows[n]))
    batches = [by_length[at : at + BATCH] for at in range(0, len(rows), BATCH)]
    found = dict(
        pair for batch in each(batches, "Guessing from style") for pair in score_batch(batch)
    )
    return [found[n] for n in range(len(rows))]
