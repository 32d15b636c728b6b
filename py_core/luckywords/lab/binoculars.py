"""Binoculars (Hans et al. 2024): a guess, from style alone, at whether a model wrote a text.

The score is how surprised one model is by the text, divided by how surprised it would be by a
related model's choices at the same places. A low score suggests a machine.
"""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from ..errors import InputError
from ..generate.model import choose_device, load
from .progress import each


def score(observer_logits: Tensor, performer_logits: Tensor, ids: Tensor) -> float:
    """The logits [tokens, vocabulary] are each model's predictions of `ids` [tokens]."""
    surprise = cross_entropy(performer_logits, ids)
    expected = cross_entropy(performer_logits, observer_logits.softmax(1))
    return float(surprise / expected)


def scores(observer: str, performer: str, texts: Sequence[str], device: str) -> list[float]:
    where = choose_device(device)
    (first, tokenizer), (second, other) = load(observer, where), load(performer, where)
    if tokenizer.get_vocab() != other.get_vocab():
        raise InputError("style.observer and style.performer must share a tokenizer")

    def score_text(text: str) -> float:
        ids = torch.tensor(tokenizer.encode(text), device=where)
        observed, performed = (model(ids[None, :-1]).logits[0].float() for model in (first, second))
        return round(score(observed, performed, ids[1:]), 4)

    # torchrun gives each process one thread, and the other processes are idle by now.
    with ThreadPoolExecutor(max(1, (os.cpu_count() or 1) // torch.get_num_threads())) as pool:
        scoring = [pool.submit(score_text, text) for text in texts]
        return [one.result() for one in each(scoring, "Guessing from style")]
