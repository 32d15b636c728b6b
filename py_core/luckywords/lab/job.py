"""How a notebook runs its measurement, and where the fixtures that it makes are written."""

import json
import os
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ..fixtures.files import FIXTURE_VERSION, Fixtures
from ..local.safely import write_whole
from ..local.sources import CONFIG, project
from .config import Config, load_config
from .context import Files, Lab
from .store import Store, as_json

JOB = "LUCKYWORDS_JOB"  # the environment variable in which the build passes a kernel its Job
WORK = ".luckywords"


class Job(NamedTuple):
    """`runs` are the folders of a Store. `current` names files in `out` that need no measuring.

    The file `receipt` tells the build what the measurement read and wrote.
    """

    config: Config
    out: str
    runs: list[str]
    current: list[str]
    receipt: str = "receipt.json"


def measure(measurement: ModuleType) -> Files:
    """Run a module of `lab.measurements`, save its fixtures, and return them.

    Run by hand, a notebook writes to a draft folder. In a build where only the notebook's own
    words or plots have changed, the fixtures are read back and not measured again.
    """
    job = _job()
    out, names = Path(job.out), job.current
    if not names:
        work, *published = map(Path, job.runs)
        lab = Lab(job.config, Store(work, published), job.config["device"])
        files = encoded(measurement.measure(lab)) | lab.used
        for name, data in files.items():
            write_whole(out / name, data)
        names = sorted(files)
        write_whole(out / job.receipt, as_json({"settings": lab.config.read, "files": names}))
    results = (name for name in names if not name.startswith(("runs/", "notebooks/")))
    return {name: json.loads((out / name).read_bytes()) for name in results}


def fixtures() -> Fixtures:
    """The folder that `measure` writes to, read as the site reads it."""
    return Fixtures(Path(_job().out))


def encoded(files: Files) -> dict[str, bytes]:
    """Text, such as a detector's JSON, is saved as it is."""
    return {
        name: body.encode()
        if isinstance(body, str)
        else as_json({"version": FIXTURE_VERSION} | body)
        for name, body in files.items()
    }


def _job() -> Job:
    if JOB in os.environ:
        return Job(*json.loads(os.environ[JOB]))
    home = project()
    runs = [str(home / WORK / "runs"), str(home / "fixtures/runs")]
    return Job(load_config(home / CONFIG, {}), str(home / WORK / "draft"), runs, [])
