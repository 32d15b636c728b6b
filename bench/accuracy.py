"""How far the browser's 8-bit GPT-2 is from the real one. The tests use this too."""

import gzip
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnxruntime
import torch
from transformers import AutoModelForCausalLM

from luckywords.generate.model import pretrained
from luckywords.publish.model import MODEL, Model


class Exported:
    """The shipped pieces, joined again and run by onnxruntime."""

    def __init__(self) -> None:
        model, self.size = Model(), 0
        with TemporaryDirectory() as folder:
            for name in "graph", "weights":
                pieces = ((model.folder / p["path"]).read_bytes() for p in model.manifest[name])
                self.size += Path(folder, name).write_bytes(gzip.decompress(b"".join(pieces)))
            self._session = onnxruntime.InferenceSession(Path(folder, "graph"))

    def read(
        self, rows: Sequence[Sequence[int]], gulp: int = 1, temperature: float = 1.0
    ) -> Iterator[dict[str, Any]]:
        """The outputs after each `gulp` of tokens, with the cache carried as the page does."""
        tokens, names = np.array(rows, np.int32), [o.name for o in self._session.get_outputs()]
        empty = np.zeros((len(rows), 12, 0, 64), np.float32)
        found: dict[str, Any] = dict.fromkeys(names, empty)
        for at in range(0, tokens.shape[1], gulp):
            given = {n.replace("present", "past"): found[n] for n in names if "present" in n}
            given["tokens"], given["temperature"] = (
                tokens[:, at : at + gulp],
                np.array(temperature, np.float32),
            )
            given["positions"] = np.arange(tokens.shape[1], dtype=np.int32)[at : at + gulp]
            found = dict(zip(names, self._session.run(None, given), strict=True))
            yield found


def mean_kl(exported: Exported, rows: Sequence[Sequence[int]], gulp: int = 1) -> float:
    """From transformers in float32, in nats, over the whole vocabulary."""
    real = pretrained(AutoModelForCausalLM, MODEL)
    kept = torch.arange(gulp - 1, len(rows[0]), gulp)
    with torch.no_grad():
        p = real(torch.tensor(rows), logits_to_keep=kept).logits.log_softmax(-1)
    q = torch.tensor(np.stack([each["logits"] for each in exported.read(rows, gulp)], 1))
    return float((p.exp() * (p - q.log_softmax(-1))).sum(-1).mean())
