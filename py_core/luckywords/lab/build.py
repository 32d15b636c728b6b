"""Rebuild the fixtures: run the notebooks that are out of date."""

import json
import shutil
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..fixtures import manifest
from ..local.sources import CONFIG
from ..settings import refuse_unknown
from . import distributed, staleness
from .answer_recorder import answer_recorder
from .answers import AnswerRun
from .config import Config
from .job import RECEIPT, WORK, Job
from .notebooks import run_notebook
from .recorder import Recorder
from .runs import Run
from .staging import staged


def build_fixtures(
    config: Config, config_file: Path, out: Path, only: Sequence[str], fresh: bool
) -> None:
    """`only` forces those notebooks, and `fresh` every notebook and every run."""
    notebooks = staleness.find_notebooks()
    refuse_unknown("there is no notebook", only, notebooks)
    if only and fresh:
        raise InputError("--fresh cannot go with --only, since the notebooks share their runs")
    recorder = Recorder(config["model"], config["device"])
    if distributed.RANK:
        count = distributed.follow(partial(_record, recorder, config["device"]))
        print(f"Process {distributed.RANK} generated {count} runs on {recorder.device}")
        return

    work = config_file.parent / WORK / ("fresh-runs" if fresh else "runs")
    with distributed.leading(), staged(out) as (stage, made):
        runs = [str(work)] if fresh else [str(work), str(stage / "runs")]
        stale = staleness.out_of_date(made, config, stage)
        chosen = [name for name in notebooks if fresh or name in (only or stale)]
        if "edits" in chosen:
            recorder.check_rewriter(config["edits.rewriter"])
        # Settled now, since the notebooks share files: one may repair another's.
        measured = [
            name
            for name in chosen
            if not (fresh or only) and staleness.is_measured(name, made.get(name), config, stage)
        ]
        # The site is built with the config that lies beside the fixtures.
        beside = out.with_name(CONFIG)
        said = staleness.config_said(beside if beside.is_file() else config_file)

        for number, name in enumerate(chosen, 1):
            print(f"Notebook {number} of {len(chosen)}: {name}", file=sys.stderr)
            current = made[name]["files"] if name in measured else []
            made[name] = made.get(name, {}) | _run(name, Job(config, str(stage), runs, current))
        made = {name: made[name] for name in notebooks if name in made}
        for entry in made.values():
            if staleness.has_settings(entry, config):
                entry["config"] = {name: said[name] for name in entry["settings"]}
        if lost := {f for e in made.values() for f in e["files"] if not (stage / f).is_file()}:
            raise InputError(f"{out / min(lost)} is missing or changed: build without --only")
        manifest.write_manifest(stage, made)
    if fresh:
        shutil.rmtree(work, ignore_errors=True)
    print(f"Wrote {out}" if chosen else f"{out} is up to date")
    if left := [name for name in stale if name not in chosen]:
        print(f"Not up to date: {', '.join(left)}")


def _record(recorder: Recorder, device: str, run: Run) -> dict[str, Any]:
    """A run that rank 0 has handed to this process. The assistant's are another model's."""
    if isinstance(run, AnswerRun):
        return answer_recorder(run.model, device).record(run)
    return recorder.record(run)


def _run(name: str, job: Job) -> dict[str, Any]:
    """Run one notebook, and return what is new in its entry in the manifest."""
    notebook, stage = staleness.find_notebooks()[name], Path(job.out)
    entry = {"recipe": staleness.recipe_of(name), "code": staleness.code_of(name)}
    published = f"notebooks/{notebook.name}"
    run_notebook(notebook, job, stage / published)
    if job.current:
        return entry
    receipt = json.loads((stage / RECEIPT).read_bytes())
    (stage / RECEIPT).unlink()
    return entry | {
        "analysed_with": manifest.analysed_with(),
        "settings": dict(sorted(receipt["settings"].items())),
        "files": [published, *receipt["files"]],
    }
