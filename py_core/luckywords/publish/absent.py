"""Fixtures made by an earlier release lack some files. Whatever reads those is left out."""

from collections.abc import Iterable

from ..errors import InputError
from ..figures import figure, figure_names
from ..fixtures.files import Fixtures

REBUILD = "run `luckywords fixtures` to rebuild them"


def absent(files: Iterable[str], data: Fixtures) -> list[str]:
    return [file for file in files if not data.has(file)]


def files_of(name: str, data: Fixtures) -> list[str]:
    """All that a figure reads of these fixtures, whatever its values."""
    declared = figure(name)
    return [*declared.files, *filter(data.has, declared.optional_files)]


def drawable(data: Fixtures) -> list[str]:
    """The figures whose files are all there."""
    return [name for name in figure_names() if not absent(figure(name).files, data)]


def require_files(name: str, data: Fixtures) -> None:
    if lacking := absent(figure(name).files, data):
        raise InputError(
            f"the figure {name} needs {lacking[0]}, which the fixtures lack: {REBUILD}"
        )
