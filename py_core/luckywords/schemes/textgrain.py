"""textGrain (Li et al., OpenAI 2026): spend a set share β of the model's entropy on the mark.

The key and context put each token in a block, fill a blocks-by-columns table with uniforms, and
pick one column. The writer leans towards the blocks that score well in that column, in such a way
that the columns average back to P. The detector only looks up the cell.

OpenAI's parameters and keyed function are not public, so this cannot read their text. It follows
the report as third parties implement it. The 16-pass limit and the final mix are our departures.
"""

from collections.abc import Mapping, Sequence
from math import log, pi, sqrt

from ..keyed import ID_LIMIT, Lanes, absorb, below, derive, halves, uniform, word, words_after
from ..settings import WINDOW, Setting
from ..tails import GammaNull
from .base import Reweighted, Scheme, entropy
from .coupling import couple
from .gumbel import surprise

# The three draws are words at indices that cannot collide: a token's id gives its block,
# COLUMN gives the column, and CELLS + block * columns + column gives a cell.
COLUMN, CELLS = ID_LIMIT, ID_LIMIT + 4
GUMBEL_MEAN, GUMBEL_SPREAD = 0.5772157, pi / sqrt(6)

_SIZES, _BETAS = (2, 3, 4, 8, 16), (0, 0.02, 0.05, *(n / 10 for n in range(1, 11)))


class TextGrain(Scheme):
    name = "textgrain"
    title = "textGrain"
    declared = (
        WINDOW,
        Setting("blocks", 16, "groups that the vocabulary is split into", 2, 256, stops=_SIZES),
        Setting("columns", 16, "columns of the score table", 2, 256, stops=_SIZES),
        Setting("beta", 0.2, "share of the entropy that may be spent", 0, 1, stops=_BETAS),
    )

    def __init__(self, key: str | int, given: Mapping[str, object]) -> None:
        super().__init__(key, given)
        self.null = GammaNull()
        self.draw_key = derive("textgrain", self.number)
        self.blocks: int = self.settings["blocks"]
        self.columns: int = self.settings["columns"]

    def reweight(
        self, context: Sequence[int], ids: Sequence[int], p: Sequence[float]
    ) -> Reweighted:
        m = self.columns
        first, *words = words_after(self.draw_key, context, [COLUMN, *ids])
        column, blocks = below(first, m), [below(w, self.blocks) for w in words]

        rho = [0.0] * self.blocks
        for block, chance in zip(blocks, p, strict=True):
            rho[block] += chance
        used = [block for block, mass in enumerate(rho) if mass > 0]

        cells = words_after(
            self.draw_key, context, [CELLS + b * m + j for b in used for j in range(m)]
        )
        u = [list(map(uniform, cells[at : at + m])) for at in range(0, len(cells), m)]
        gains = [[(-log(-log(x)) - GUMBEL_MEAN) / GUMBEL_SPREAD for x in row] for row in u]
        target = min(self.settings["beta"] * entropy(p), entropy(rho), log(m))
        coupling, passes = couple([rho[block] for block in used], gains, target)

        lean = {b: m * row[column] / rho[b] for b, row in zip(used, coupling, strict=True)}
        q = [chance * lean.get(block, 0.0) for block, chance in zip(blocks, p, strict=True)]
        # `u` and the coupling have a row for each block in `used`.
        draws = {"blocks": blocks, "u": u, "column": column, "rho": rho, "used": used}
        return Reweighted(q, draws | {"target": target, "coupling": coupling, "passes": passes})

    def scores(self, grams: Sequence[Sequence[int]]) -> Sequence[float]:
        lanes = Lanes(len(grams[-1]))
        key, ones = halves(self.draw_key), lanes.ones
        *context, tokens = map(lanes.pack, grams)
        state = absorb(key, context, ones)
        block = below(word(key, state, tokens, ones), self.blocks, ones)
        column = below(word(key, state, COLUMN * ones, ones), self.columns, ones)
        cell = CELLS * ones + block * self.columns + column
        return surprise(lanes.unpack(word(key, state, cell, ones)))
