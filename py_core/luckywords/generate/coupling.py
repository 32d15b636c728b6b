"""textGrain's solver for a batch: the twin of `schemes/coupling.py`.

Every row takes all the passes, since asking whether they have finished would stall the device.
A finished row keeps its answer by mask.
"""

from math import log

import torch
from torch import Tensor

from ..schemes.coupling import COLDEST, HOTTEST, LEAST_TARGET, MAX_PASSES, TOLERANCE


def entropy(p: Tensor) -> Tensor:
    """Of each row, in nats."""
    return -torch.xlogy(p, p).sum(1)


def couple(rho: Tensor, gains: Tensor, target: Tensor) -> Tensor:
    """rho [B, blocks], gains [B, blocks, m] and target [B] give the coupling [B, blocks, m]."""
    m, tiny = gains.shape[2], torch.finfo(rho.dtype).tiny
    # With the batch last, every sum runs over whole vectors, which is several times as fast.
    logits, rho = gains.permute(1, 2, 0).contiguous(), rho.T[:, None].contiguous()
    # The work is on m times the coupling: columns add up to 1, and independence is just rho.
    row_sums, log_rho = rho * m, rho.log().clamp(min=-1e9)
    log_independent = rho.clamp(min=tiny).log()
    wanted = target.clamp(min=LEAST_TARGET) * m
    slack = wanted * TOLERANCE

    best, best_kl = rho.expand_as(logits), torch.zeros_like(target)
    temperature, going = torch.ones_like(target), target >= LEAST_TARGET
    for _ in range(MAX_PASSES):
        swept = (logits.log_softmax(1) + log_rho).log_softmax(0)
        table = _round(row_sums, swept.clamp(min=log(tiny) / 2).exp(), tiny)
        kl = (table * ((table + tiny).log() - log_independent)).sum((0, 1)).clamp(min=0)
        best, best_kl = torch.where(going, table, best), torch.where(going, kl, best_kl)
        going = going & ((kl - wanted).abs() > slack)
        previous = temperature
        temperature = (temperature * (kl / wanted).sqrt()).clamp(COLDEST, HOTTEST)
        logits = swept * (previous / temperature)

    t = wanted / torch.maximum(best_kl, wanted)
    return ((t * best + (1 - t) * rho) / m).permute(2, 0, 1)


def _round(row_sums: Tensor, table: Tensor, tiny: float) -> Tensor:
    sums = table.sum(1, keepdim=True)
    table = table * (row_sums / torch.maximum(sums, row_sums))
    row_gaps = (row_sums - sums).clamp(min=0)
    column_gaps = (1 - table.sum(0)).clamp(min=tiny)
    return table.addcmul(row_gaps, column_gaps / column_gaps.sum(0))
