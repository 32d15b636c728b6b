"""Edit distance between two token sequences, and the alignment behind it."""

from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple


class Edit(NamedTuple):
    """At position `old` of the first sequence and `new` of the second."""

    kind: Literal["substitute", "insert", "delete"]
    old: int
    new: int


def edit_distance(old: Sequence[Hashable], new: Sequence[Hashable]) -> int:
    """The fewest substitutions, insertions and deletions that turn `old` into `new`."""
    return len(align(old, new))


def align(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Edit]:
    """One shortest list of edits, in order.

    A column of the usual table is held as two big ints, the rows where it rises and those where
    it falls, so each token of `new` costs a few integer operations (Myers 1999).
    """
    places: dict[Hashable, int] = {}
    for i, token in enumerate(old):
        places[token] = places.get(token, 0) | 1 << i
    every = (1 << len(old)) - 1
    columns = [(every, 0)]
    for token in new:
        rises, falls = columns[-1]
        equal = places.get(token, 0)
        level = (((equal & rises) + rises) ^ rises) | equal | falls
        gains, drops = (falls | ~(level | rises)) << 1 | 1, (level & rises) << 1
        columns.append(((drops | ~(level | gains)) & every, gains & level & every))

    def cost(i: int, j: int) -> int:
        (rises, falls), above = columns[j], (1 << i) - 1
        return j + (rises & above).bit_count() - (falls & above).bit_count()

    edits: list[Edit] = []
    i, j = len(old), len(new)
    left = cost(i, j)
    while left:
        if i and j and old[i - 1] == new[j - 1]:
            i, j = i - 1, j - 1
            continue
        left -= 1
        if i and j and cost(i - 1, j - 1) == left:
            i, j = i - 1, j - 1
            edits.append(Edit("substitute", i, j))
        elif i and cost(i - 1, j) == left:
            i -= 1
            edits.append(Edit("delete", i, j))
        else:
            j -= 1
            edits.append(Edit("insert", i, j))
    return edits[::-1]


def origins(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[int]:
    """For each token of `new`, its position in `old`, or where it was inserted."""
    places = list(range(len(old)))
    for kind, at, _ in reversed(align(old, new)):
        if kind == "delete":
            del places[at]
        elif kind == "insert":
            places.insert(at, min(at, len(old) - 1))
    return places
