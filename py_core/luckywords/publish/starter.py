"""Start an author's own site: a config, fixtures to begin from, and one essay."""

import shutil
from pathlib import Path

from ..errors import InputError
from ..sources import CONFIG, sources


def start_site(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(p.name[0] != "." for p in folder.iterdir())):
        raise InputError(f"{folder} is not empty: name a new folder")
    shutil.copytree(sources() / "site/starter", folder, dirs_exist_ok=True)
    shutil.copytree(sources() / "fixtures", folder / "fixtures")
    shutil.copy(sources() / CONFIG, folder)
    with (folder / ".gitignore").open("a") as ignored:
        ignored.write("\n.luckywords/\n_site/\nfixtures-quick/\n")
