"""Run notebooks, with their outputs kept for publishing."""

import json
import os
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from ..errors import InputError, ToolError
from ..local.safely import write_whole
from .job import JOB, Job
from .staleness import notebook_name

_QUIET = {"PYTHONWARNINGS": "ignore:IProgress not found", "TRANSFORMERS_VERBOSITY": "error"}


class _Client(NotebookClient):
    def __init__(self, path: Path) -> None:
        notebook = nbformat.read(path, as_version=4)
        quiet = ["--log-level=ERROR"]
        super().__init__(notebook, timeout=None, record_timing=False, extra_arguments=quiet)
        self.name = notebook_name(path)

    def output(
        self, outs: Any, msg: dict[str, Any], display_id: str | None, cell_index: int
    ) -> Any:
        """Progress bars and warnings belong on the author's terminal, not on the site."""
        if msg["content"].get("name") == "stderr":
            # Two notebooks' bars may take turns on one line, so each says whose it is.
            named = re.sub(r"\r(?=\w)", f"\r{self.name}: ", msg["content"]["text"])
            print(named, end="", file=sys.stderr, flush=True)
            return None
        return super().output(outs, msg, display_id, cell_index)


def run_notebooks(jobs: dict[Path, Job], at_once: int, threads: int) -> None:
    """Start them in order, and save each in its job's folder. One failure stops them all.

    They run in threads, where nbclient cannot take over Ctrl+C and report it as a dead kernel.
    """
    clients = {path: _Client(path) for path in jobs}
    stopped = Event()

    def run(number: int, path: Path) -> None:
        if stopped.is_set():
            return
        sys.stderr.write(f"Notebook {number} of {len(jobs)}: {clients[path].name}\n")
        job = {JOB: json.dumps(jobs[path]), "OMP_NUM_THREADS": str(threads)}
        try:
            clients[path].execute(env={**_QUIET, **os.environ, **job})
        except BaseException:
            stopped.set()
            raise
        text = f"{nbformat.writes(clients[path].nb)}\n"
        write_whole(Path(jobs[path].out, published(path)), text.encode())

    with ThreadPoolExecutor(at_once) as pool:
        running = {pool.submit(run, n, path): path for n, path in enumerate(jobs, 1)}
        try:
            for ended in as_completed(running):
                with _explained(running[ended]):
                    ended.result()
        finally:
            stopped.set()
            while wait(running, timeout=0.1).not_done:  # a kernel may still be starting
                for client in clients.values():
                    provisioner = client.km and client.km.provisioner
                    if kernel := getattr(provisioner, "process", None):
                        kernel.kill()


def published(notebook: Path) -> str:
    """Its name among the fixtures."""
    return f"notebooks/{notebook.name}"


@contextmanager
def _explained(notebook: Path) -> Iterator[None]:
    try:
        yield
    except CellExecutionError as error:
        if error.ename in ("InputError", "SchemeError"):
            raise InputError(error.evalue) from None
        print(error, file=sys.stderr)
        raise ToolError(f"the notebook {notebook.name} failed, as shown above") from None
    except DeadKernelError:
        raise ToolError(
            f"the notebook {notebook.name} was killed, perhaps for lack of memory"
        ) from None
