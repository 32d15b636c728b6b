"""What the essay on the world asks of other models than the site's own. Each is asked only once."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..errors import ToolError
from .context import Lab
from .runs import Run
from .store import fingerprint

if TYPE_CHECKING:
    from .answer_recorder import AnswerRecorder


class AnswerRun(Run):
    """A chat model's run that is kept with its words, so that reading it needs no tokenizer."""

    def spec(self) -> dict[str, Any]:
        return super().spec() | {"keeps": "answers"}


def answers(lab: Lab, runs: Sequence[AnswerRun]) -> list[list[dict[str, Any]]]:
    """For each run of one model, its answer to each row. torchrun's devices share the runs out.

    `pieces` and `entropy` go with the `ids` that the model chose. `read` has the ids that a
    checker gets from the text, where those differ.
    """
    if missing := [run for run in runs if not lab._store.find(run.spec())]:
        _recorder(missing[0].model, _device(lab)).record_all(missing, lab._store)
    return [list(lab._read(run.spec())["answers"]) for run in runs]


def tokenizer_of(lab: Lab, model: str) -> dict[str, Any]:
    """The arguments of `tokenizer_json.from_json`."""

    def record() -> dict[str, Any]:
        recorder = _recorder(model, _device(lab))
        source = recorder._theirs.backend_tokenizer.to_str()
        named = {"name": model, "source": source, "size": recorder._size}
        return {"made_with": recorder._made_with(model), "tokenizer": named}

    return dict(lab._kept({"model": model, "keeps": "tokenizer"}, record)["tokenizer"])


def style_scores(lab: Lab, texts: Sequence[str]) -> list[float]:
    observer, performer = lab.config["style.observer"], lab.config["style.performer"]

    def record() -> dict[str, Any]:
        device = _device(lab)

        from .binoculars import scores  # torch is slow to import, and often not needed

        made_with = _recorder(performer, device)._made_with
        return {
            "made_with": made_with(performer) | {"observer": made_with(observer)},
            "scores": scores(observer, performer, texts, device),
        }

    spec = {"observer": observer, "performer": performer, "texts": fingerprint(texts)}
    return list(lab._kept(spec, record)["scores"])


def _device(lab: Lab) -> str:
    if lab._device is None:
        raise ToolError("it needs model output that the fixtures do not have")
    return lab._device


def _recorder(model: str, device: str) -> "AnswerRecorder":
    from .answer_recorder import answer_recorder

    return answer_recorder(model, device)
