"""Progress bars with time left, alike in the build and in the notebooks."""

from collections.abc import Collection, Iterator
from typing import Any, TypeVar

from tqdm import tqdm

T = TypeVar("T")


def bar(title: str, total: int, unit: str) -> "tqdm[Any]":
    return tqdm(desc=title, total=total, unit=unit, mininterval=2, smoothing=0.05, leave=False)


def each(items: Collection[T], title: str) -> Iterator[T]:
    with bar(title, len(items), "step") as progress:
        for item in items:
            yield item
            progress.update()
