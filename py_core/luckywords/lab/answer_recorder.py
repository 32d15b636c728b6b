"""Runs a chat model, and records each answer token by token."""

import os
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from tokenizers.decoders import DecodeStream

from ..generate.decoding import Padded
from ..generate.thinning import Thinning
from .recorder import Recorder
from .runs import Run


class AnswerRecorder(Recorder):
    def record(
        self, run: Run, progress: Callable[[int], object] = lambda tokens: None
    ) -> dict[str, Any]:
        sampler = self.sampler
        if self.device.type == "cpu":  # or every step copies the KV cache for each query head
            os.environ.setdefault("TRANSFORMERS_SDPA_FORCE_GQA", "1")
        if sampler._decoder is Padded:
            sampler._decoder = partial(Thinning, ends=sampler._answer_ends())
        # Most answers end far below the ceiling, and the cache takes memory only as it fills.
        usual = self._length(run) - run.tokens * 3 // 4
        length = usual if self.device.type == "cpu" else self._length(run)
        answers = [
            {
                "ids": answer.ids,
                "pieces": self._pieces(answer.ids),
                "entropy": [round(nats, 2) + 0.0 for nats in answer.entropy],
                "read": self._theirs.encode(answer.text, add_special_tokens=False),
            }
            for answer, _ in self._write(run, length, progress)
        ]
        for answer in answers:
            if answer["read"] == answer["ids"]:
                del answer["read"]
        return {"made_with": self._made_with(self.model), "answers": answers}

    def _pieces(self, ids: list[int]) -> list[str]:
        """A letter that spans several tokens goes with the last of them."""
        stream = DecodeStream(skip_special_tokens=False)
        return [stream.step(self._theirs.backend_tokenizer, token) or "" for token in ids]


@cache
def answer_recorder(model: str, device: str) -> AnswerRecorder:
    return AnswerRecorder(model, device)
