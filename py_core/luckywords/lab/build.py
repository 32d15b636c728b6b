"""Rebuild the fixtures: run the notebooks that are out of date."""

import json
import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch

from ..errors import InputError
from ..fixtures import manifest
from ..local.sources import CONFIG
from . import distributed, staleness
from .answer_recorder import answer_recorder
from .answers import AnswerRun
from .config import Config
from .job import WORK, Job
from .notebooks import published, run_notebooks
from .recorder import Recorder
from .runs import Run
from .staging import staged

# These start before the others, so that none of them is left running alone at the end.
LONGEST = {"passages", "false-alarms", "world"}


def build_fixtures(
    config: Config, config_file: Path, out: Path, only: Sequence[str], fresh: bool
) -> None:
    """`only` forces those notebooks, and `fresh` every notebook and every run."""
    notebooks = staleness.find_notebooks()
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

        jobs = {
            name: Job(
                config,
                str(stage),
                runs,
                made[name]["files"] if name in measured else [],
                f"{name}.receipt",
            )
            for name in sorted(chosen, key=lambda name: name not in LONGEST)
        }
        entries = {name: _recipe(name) for name in chosen}  # an author may edit one meanwhile
        at_once = _at_once(recorder.device, len(chosen) - len(measured))
        threads = torch.get_num_threads() // at_once
        run_notebooks({notebooks[name]: job for name, job in jobs.items()}, at_once, threads)
        for name, job in jobs.items():
            made[name] = made.get(name, {}) | entries[name] | _receipt(notebooks[name], job)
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


def _at_once(device: torch.device, measurements: int) -> int:
    """Much of a notebook is plain Python, which leaves all cores but one idle. So on a CPU two
    share the cores. More would take too much memory, and torchrun shares work in its own way."""
    alone = device.type != "cpu" or distributed.WORLD > 1 or measurements < 2
    return 1 if alone else min(2, torch.get_num_threads())


def _recipe(name: str) -> dict[str, str]:
    return {"recipe": staleness.recipe_of(name), "code": staleness.code_of(name)}


def _receipt(notebook: Path, job: Job) -> dict[str, Any]:
    """What a new measurement adds to its notebook's entry in the manifest."""
    if job.current:
        return {}
    path = Path(job.out, job.receipt)
    receipt = json.loads(path.read_bytes())
    path.unlink()
    return {
        "analysed_with": manifest.analysed_with(),
        "settings": dict(sorted(receipt["settings"].items())),
        "files": [published(notebook), *receipt["files"]],
    }
