"""A guess from style and a watermark's test, on the same human writing and the same answers."""

import re
from itertools import accumulate
from typing import Any

from ...detection.evidence import evidence_for
from ...text.tokenizer import gpt2
from .. import plans, writing
from ..answers import style_scores
from ..context import Files, Lab
from .assistant import Answer, by_task

PROSE = "story", "essay", "email", "explanation"
KEPT_TOGETHER = 100  # passages, so that an interrupted build loses little


def measure(lab: Lab) -> Files:
    config, words = lab.config, lab.config["style.words"]
    keys = plans.measurement_keys(config, config["style.keys"])
    schemes, kinds = [plans.GUMBEL.detector(key).scheme for key in keys], {}
    for kind in config["style.writing"]:
        texts = writing.passages(kind, config["style.passages"], words)
        encoded = [gpt2().encode(text) for text in texts]
        kinds[kind] = {
            "style": [
                score
                for at in range(0, len(texts), KEPT_TOGETHER)
                for score in style_scores(lab, texts[at : at + KEPT_TOGETHER])
            ],
            "marks": [[round(evidence_for(s, ids).log10_p, 2) for ids in encoded] for s in schemes],
        }

    [tasks] = by_task(lab, [plans.GUMBEL])
    long = [a for task in PROSE for a in tasks[task] if len(a.text.split()) >= words]
    machine: dict[str, Any] = {
        "style": style_scores(lab, [" ".join(answer.text.split()[:words]) for answer in long]),
        "mark": [round(opening_log10_p(answer, words), 2) for answer in long],
    }
    models = {role: config[f"style.{role}"].split("/")[-1] for role in ("observer", "performer")}
    return {"style.json": {**models, "words": words, "kinds": kinds, "machine": machine}}


def opening_log10_p(answer: Answer, words: int) -> float:
    """Of its first `words` words, which are all that the other detector sees."""
    end = list(re.finditer(r"\S+", answer.text))[words - 1].end()
    tokens = sum(reach <= end for reach in accumulate(map(len, answer.kept["pieces"])))
    return answer.evidence.running([tokens])[0]
