"""Runs the models and records what they did. The only part of the lab that needs torch."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from importlib.metadata import version
from math import inf, log
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.utils.hub import cached_file

from ..detection.evidence import evidence_for
from ..errors import InputError, quoted
from ..generate import Sampler
from ..generate.chat import encode_chat
from ..generate.model import choose_device, pretrained
from ..generate.sampler import Passage, candidates
from ..keyed import ID_LIMIT
from ..schemes import Scheme
from ..text.tokenizer import Tokenizer, gpt2
from ..text.tokenizer_json import from_json
from .distributed import own_device, share_out
from .progress import bar
from .runs import Run
from .store import Store


class Recorder:
    """Fails at once on a missing device, or a model that cannot write passages."""

    def __init__(self, model: str, device: str) -> None:
        self.model, self.device = model, choose_device(own_device(device))
        if self.device.type == "cuda" and self.device.index is not None:
            torch.cuda.set_device(self.device)  # or every process would also use GPU 0
        config = pretrained(AutoConfig, model)
        if config.is_encoder_decoder:
            raise InputError(f"{quoted(model)} is an encoder-decoder model: choose a causal one")
        self._limit = getattr(config.get_text_config(), "max_position_embeddings", 0)
        self._size = getattr(config.get_text_config(), "vocab_size", ID_LIMIT)
        self._theirs = pretrained(AutoTokenizer, model)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        """Our built-in one wherever it will do, since a page then needs no other."""
        theirs = self._theirs
        if theirs.convert_ids_to_tokens(range(min(len(theirs), 2**16))) == gpt2().pieces:
            return gpt2()
        if not theirs.is_fast:
            raise InputError(f"the tokenizer of {quoted(self.model)} has no tokenizer.json form")
        return from_json(self.model, theirs.backend_tokenizer.to_str(), self._size)

    def _length(self, run: Run) -> int:
        """Of its longest row, with the prompt."""
        theirs, prompts = self._theirs, {row.prompt for row in run.rows}
        rows = (
            encode_chat(theirs, p) if run.chat else theirs.encode(p, verbose=False) for p in prompts
        )
        return run.tokens + max(map(len, rows))

    def _check_fits(self, run: Run) -> None:
        if self._length(run) > (self._limit or inf):
            raise InputError(
                f"a prompt and {run.tokens} tokens come to {self._length(run)}, over the model's"
                f" limit of {self._limit}"
            )

    def check_rewriter(self, model: str) -> None:
        if not pretrained(AutoConfig, model).is_encoder_decoder:
            raise InputError(
                f"the rewriter must be an encoder-decoder model, unlike {quoted(model)}"
            )

    @cached_property
    def sampler(self) -> Sampler:
        return Sampler(self.model, str(self.device))

    def record_all(self, runs: Sequence[Run], store: Store) -> None:
        """Each is kept as it ends, so that an interrupted build resumes."""
        for run in runs:
            self._check_fits(run)
        with bar("Generating", sum(run.size for run in runs), "token") as progress:
            done = 0
            for run, output in share_out(runs, lambda run: self.record(run, progress.update)):
                store.keep(run.spec(), output)
                done += run.size
                progress.update(done - progress.n)  # the tokens that other processes wrote

    def record(
        self, run: Run, progress: Callable[[int], object] = lambda tokens: None
    ) -> dict[str, Any]:
        passages = [  # a chat model's answer may be empty
            {
                "ids": passage.ids,
                "entropy": round(fmean(passage.entropy or [0]), 5),
                "entropy_left": round(fmean(passage.entropy_left or [0]), 5),
                "surprisal": round(-fmean(map(log, passage.chance or [1])), 5),
                "statistic": round(evidence_for(scheme, passage.ids).statistic, 5),
            }
            for passage, scheme in self._write(run, self._length(run), progress)
        ]
        return {"made_with": self._made_with(self.model), "passages": passages}

    def _write(
        self, run: Run, length: int, progress: Callable[[int], object]
    ) -> Iterator[tuple[Passage, Scheme]]:
        """In batches whose cache has room for `length` tokens a row."""
        batch = self.sampler.batch_size(length, len(run.rows))
        for at in range(0, len(run.rows), batch):
            prompts, keys, seeds = zip(*run.rows[at : at + batch], strict=True)
            schemes = [run.method.detector(key).scheme for key in keys]
            written = self.sampler.generate(
                prompts,
                schemes,
                tokens=run.tokens,
                seed=seeds,
                temperature=run.temperature,
                top_k=run.top_k,
                top_p=run.top_p,
                chat=run.chat,
                progress=progress,
            )
            yield from zip(written, schemes, strict=True)

    def next_tokens(self, prompts: Sequence[str], temperature: float, top_k: int) -> dict[str, Any]:
        encoded = map(self.sampler.encode, prompts)
        steps = [self.sampler.next_tokens(ids, temperature, top_k) for ids in encoded]
        return {"made_with": self._made_with(self.model), "steps": steps}

    @torch.no_grad()
    def candidates(
        self, prompt: str, ids: Sequence[int], temperature: float, top_k: int
    ) -> dict[str, Any]:
        """The candidates at every step of a passage that is already written, in one pass."""
        model, start = self.sampler.model, self.sampler.encode(prompt)
        whole = torch.tensor([[*start, *ids[:-1]]], device=self.device)
        logits = model(whole).logits[0, len(start) - 1 :]
        tokens, chances = candidates(logits, self.sampler._ends, temperature, top_k)
        rounded = [[float(f"{p:.6g}") for p in step] for step in chances.tolist()]
        steps = list(zip(tokens.tolist(), rounded, strict=True))
        return {"made_with": self._made_with(self.model), "steps": steps}

    def rewrite(self, model: str, asked: Sequence[str], longest_copy: int) -> dict[str, Any]:
        """Another model's answers. A `longest_copy` above 0 limits the tokens copied in a row."""
        tokenizer = pretrained(AutoTokenizer, model)
        rewriter = pretrained(AutoModelForSeq2SeqLM, model).to(self.device)
        torch.manual_seed(0)
        ids = rewriter.generate(
            **tokenizer(asked, padding=True, return_tensors="pt").to(self.device),
            do_sample=True,
            top_p=0.9,
            max_new_tokens=64,
            encoder_no_repeat_ngram_size=longest_copy and longest_copy + 1,
        )
        answers = tokenizer.batch_decode(ids, skip_special_tokens=True)
        return {"made_with": self._made_with(model), "sentences": answers}

    def _made_with(self, model: str) -> dict[str, Any]:
        on_cuda = self.device.type == "cuda"
        snapshot = Path(cached_file(model, "config.json") or model).parent
        return {
            "model": model,
            "revision": None if Path(model).is_dir() else snapshot.name,
            "device": torch.cuda.get_device_name(self.device) if on_cuda else self.device.type,
            **{name: version(name) for name in ("luckywords", "torch", "transformers")},
        }
