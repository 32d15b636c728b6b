"""A decoder for many answers to a few questions. It spends nothing on those that have ended."""

from typing import Any

import torch
from torch import Tensor

from .decoding import Padded, Rows


class Thinning(Padded):
    """Reads each distinct prompt once, and drops rows from the batch once they have chosen one of
    `ends`. A dropped row's logits stay as they last were."""

    def __init__(self, model: Any, rows: Rows, length: int, ends: Tensor) -> None:
        distinct = list(dict.fromkeys(map(tuple, rows)))
        super().__init__(model, distinct, length)
        copies = torch.tensor([distinct.index(tuple(row)) for row in rows], device=model.device)
        self._keep(copies)
        self.logits = self.logits[copies]
        self._ends, self._rows = ends, torch.arange(len(rows), device=model.device)
        self._ended = torch.zeros_like(self._rows, dtype=torch.bool)

    def append(self, tokens: Tensor) -> None:
        self._ended |= torch.isin(tokens[:, 0], self._ends)
        going = ~self._ended[self._rows]
        if not going.any():
            return
        if going.float().mean() < 0.9:  # no sooner, since it copies the cache
            self._keep(going)
            self._rows = self._rows[going]
        logits = self.logits
        super().append(tokens[self._rows])
        self.logits = logits.index_copy_(0, self._rows, self.logits)

    def _keep(self, rows: Tensor) -> None:
        self._mask, self._next_position = self._mask[rows], self._next_position[rows]
        layer: Any
        for layer in self._cache.layers:
            kept = layer.keys[rows], layer.values[rows]
            layer._stores, layer.keys, layer.values = [], kept[0][:, :, :0], kept[1][:, :, :0]
            layer.update(*kept)  # into new stores, of which only the filled part is touched
