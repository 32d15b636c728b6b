"""What a measurement works with: the config, and models' output, which is generated only once."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from ..errors import ToolError
from ..text.tokenizer import GPT2_NAMES, Tokenizer, gpt2
from . import released
from .config import Config
from .runs import Run, Written, passages_of
from .store import Store

if TYPE_CHECKING:
    from .recorder import Recorder

Name = TypeVar("Name")
Files: TypeAlias = dict[str, Any]  # what a measurement returns: each fixture's fields, by file name
Step: TypeAlias = tuple[list[int], list[float]]  # the candidates' ids and probabilities


class _Watched(Mapping[str, Any]):
    """A config that notes what was read, so that a measurement reruns only when that changes."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self.read: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        return self.read.setdefault(name, self._config[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._config)

    def __len__(self) -> int:
        return len(self._config)


class Lab:
    """With no `device`, it can only read what `store` already has.

    `tokenizer` is the model's. If it is not given, it is loaded when first needed.
    """

    def __init__(
        self, config: Config, store: Store, device: str | None, tokenizer: Tokenizer | None = None
    ) -> None:
        self.config = _Watched(config)
        self.used: dict[str, bytes] = {}  # the models' output that was asked for, by file name
        self._store, self._device, self._tokenizer = store, device, tokenizer

    @property
    def tokenizer(self) -> Tokenizer:
        if self._tokenizer:
            return self._tokenizer
        return gpt2() if self.config["model"] in GPT2_NAMES else self._recorder.tokenizer

    def generate(self, run: Run) -> list[Written]:
        return self.generate_all({"": run})[""]

    def generate_all(self, runs: Mapping[Name, Run]) -> dict[Name, list[Written]]:
        """The passages of each run. Those not yet kept are shared out among torchrun's devices."""
        with self._claim([run.spec() for run in runs.values()]):
            missing = {run.file: run for run in runs.values() if not self._has(run)}
            if missing:
                self._recorder.record_all(list(missing.values()), self._store)
        return {
            name: passages_of(run, self._read(run.spec()), self.tokenizer)
            for name, run in runs.items()
        }

    def next_tokens(self, prompts: Sequence[str]) -> list[Step]:
        """The model's candidates after each prompt."""
        model, temperature, top_k = (self.config[n] for n in ("model", "temperature", "top_k"))
        spec = {"model": model, "after": prompts, "temperature": temperature, "top_k": top_k}
        kept = self._kept(spec, lambda: self._recorder.next_tokens(prompts, temperature, top_k))
        return [(ids, p) for ids, p in kept["steps"]]

    def candidates(self, passage: Written) -> list[Step]:
        """The model's candidates at each step of `passage`."""
        model, temperature, top_k = (self.config[n] for n in ("model", "temperature", "top_k"))
        along = passage.prompt, passage.ids
        spec = {"model": model, "along": along, "temperature": temperature, "top_k": top_k}
        kept = self._kept(spec, lambda: self._recorder.candidates(*along, temperature, top_k))
        return [(ids, p) for ids, p in kept["steps"]]

    def rewrite(self, instruction: str, sentences: Sequence[str], longest_copy: int) -> list[str]:
        model = self.config["edits.rewriter"]
        asked = [instruction + sentence for sentence in sentences]
        spec = {"model": model, "asked": asked, "longest_copy": longest_copy}
        kept = self._kept(spec, lambda: self._recorder.rewrite(model, asked, longest_copy))
        return list(kept["sentences"])

    @cached_property
    def _recorder(self) -> "Recorder":
        if self._device is None:
            raise ToolError("it needs model output that the fixtures do not have")

        from .recorder import Recorder  # torch is slow to import, and often not needed

        return Recorder(self.config["model"], self._device)

    def _claim(self, specs: list[dict[str, Any]]) -> AbstractContextManager[None]:
        """A lab that only reads leaves no locks behind."""
        return self._store.claim(specs if self._device else [])

    def _has(self, run: Run) -> bool:
        if self._device and not self._store.find(run.spec()):
            released.adopt(run, self._store)
        return bool(self._store.find(run.spec()))

    def _kept(self, spec: dict[str, Any], make: Callable[[], dict[str, Any]]) -> Any:
        with self._claim([spec]):
            if not self._store.find(spec):
                self._store.keep(spec, make())
        return self._read(spec)

    def _read(self, spec: dict[str, Any]) -> Any:
        path = self._store.find(spec)
        assert path
        self.used[f"runs/{path.name}"] = data = path.read_bytes()
        return json.loads(data)
