"""One detector for every scheme: text or token ids in, evidence and a verdict out."""

import json
from collections.abc import Iterable, Mapping, Sequence
from operator import index
from os import PathLike
from pathlib import Path
from typing import Any, Self

from ..errors import InputError, TooShortError, quoted
from ..keyed import ID_LIMIT
from ..progress import Job, Work, finish
from ..schemes import SCHEMES, Scheme, make_scheme
from ..settings import Setting
from ..text.token_ids import refuse_documents
from ..text.tokenizer import GPT2_NAMES, GPT2Tokenizer, Tokenizer, gpt2
from . import detector_json, learned
from .evidence import scoring
from .result import Result, Source, best_of, readings

ALPHA = Setting("alpha", 0.01, "share of unmarked texts that may be flagged", 1e-300, 0.5)
MAX_TOKENS = 2_000_000  # scoring takes some 300 bytes a token, and Chinese 2 or 3 tokens a letter


class Detector:
    """A scheme, a key and a tokenizer: all it takes to test a text.

    `scheme` is the name of one of ours, or a class of your own.
    `tokenizer` is GPT-2's unless another is passed. Another's name alone is enough to score ids.
    """

    def __init__(
        self,
        scheme: str | type[Scheme],
        key: str | int,
        *,
        tokenizer: Tokenizer | str = "gpt2",
        **settings: object,
    ) -> None:
        self.tokenizer = tokenizer
        self.extras: dict[str, Any] = {}  # a detector file's optional fields
        self.scheme = make_scheme(scheme, key, settings, tokenizer)

    @classmethod
    def configured(
        cls,
        scheme: str | type[Scheme],
        key: str,
        settings: Mapping[str, object],
        tokenizer: Tokenizer | str = "gpt2",
    ) -> Self:
        """From settings that a user named, and so perhaps like one of our own arguments."""
        make_scheme(scheme, key, settings)
        return cls(scheme, key, tokenizer=tokenizer, **settings)

    @classmethod
    def from_json(
        cls,
        text: str | bytes,
        *,
        tokenizer: Tokenizer | str | None = None,
        scheme: type[Scheme] | None = None,
    ) -> Self:
        """Read detector JSON, or a transformers watermarking config.

        The file only names a scheme. If that is your own, pass its class as `scheme`.
        """
        fields = detector_json.parse(text)
        name, key, settings = fields.pop("scheme"), fields.pop("key"), fields.pop("settings")
        named = fields.pop("tokenizer", "gpt2")
        if scheme and name != (given := make_scheme(scheme, key).name):
            raise InputError(f"the detector file is for {quoted(name)}, not for {given}")
        if not scheme and name not in SCHEMES:
            raise InputError(
                f"there is no scheme {quoted(name)} among {', '.join(SCHEMES)}. A detector file"
                " never loads code: for a scheme of your own, add --scheme FILE.py"
            )
        detector = cls.configured(scheme or name, key, settings, tokenizer or named)
        detector.extras = fields
        detector.scheme = detector_json.with_extras(detector.scheme, fields)
        return detector

    @classmethod
    def load(
        cls,
        path: str | PathLike[str],
        *,
        tokenizer: Tokenizer | str | None = None,
        scheme: type[Scheme] | None = None,
    ) -> Self:
        with Path(path).open("rb") as file:
            return cls.from_json(
                file.read(detector_json.MAX_BYTES + 1), tokenizer=tokenizer, scheme=scheme
            )

    def to_json(self) -> str:
        fields = {
            "format": detector_json.FORMAT,
            "version": detector_json.VERSION,
            "scheme": self.scheme.name,
            "key": self.scheme.key,
            "settings": self.scheme.settings,
            "tokenizer": self.tokenizer_name,
        }
        return json.dumps(fields | self.extras, indent=2) + "\n"

    def save(self, path: str | PathLike[str]) -> None:
        Path(path).write_text(self.to_json(), "utf-8")

    def __repr__(self) -> str:
        """Without the key, since notebooks get passed on."""
        shown = {"tokenizer": self.tokenizer_name} | self.scheme.settings
        settings = ", ".join(f"{name}={value!r}" for name, value in shown.items())
        return f"Detector({self.scheme.name!r}, key=<hidden>, {settings})"

    @property
    def tokenizer_name(self) -> str:
        return self.tokenizer if isinstance(self.tokenizer, str) else self.tokenizer.name

    def detect(
        self, text: str | Iterable[int], *, alpha: float = 0.01, locate: bool = False
    ) -> Result:
        """Test a text, or token ids, untouched. `locate` also finds marked parts.

        A text is tidied first. If it was wrapped, quoted or the like, it is also tested with that
        undone, and the stronger of the two results counts, with its p-values doubled.
        """
        return finish(self.detecting(text, alpha=alpha, locate=locate))

    def detecting(
        self, text: str | Iterable[int], *, alpha: float = 0.01, locate: bool = False
    ) -> Work[Result]:
        """`detect` as a generator, which yields the share done and returns the result."""
        return self.best_of_several([self], text, alpha=alpha, locate=locate)

    @staticmethod
    def best_of_several(
        detectors: Sequence["Detector"], text: str | Iterable[int], *, alpha: float, locate: bool
    ) -> Work[Result]:
        """The strongest result of `detectors`, which share a tokenizer, paying for every test."""
        alpha = ALPHA.read(alpha)
        tests: list[tuple[Detector, list[int], Source | None]]
        if isinstance(text, str):
            refuse_documents(text)
            tokenizer = detectors[0]._text_tokenizer()
            read = [(tokenizer.encode(one.tidied.text), one) for one in readings(text, tokenizer)]
            tests = [(detector, ids, source) for detector in detectors for ids, source in read]
        else:
            tests = [(detector, detector._checked_ids(text), None) for detector in detectors]

        results = []
        for done, (detector, ids, source) in enumerate(tests):
            job = Job(detector._testing(ids, source, alpha, locate))
            for share in job:
                yield (done + share) / len(tests)
            results.append(job.answer)
        return best_of(results)

    def _testing(
        self, ids: list[int], source: Source | None, alpha: float, locate: bool
    ) -> Work[Result]:
        if not ids:
            raise TooShortError("the text is empty" if source else "there are no token ids")
        if len(ids) < (least := max(self.scheme.window, self.scheme.unscored + 1)):
            raise TooShortError(
                f"the text is too short to score: a window of {self.scheme.window} needs"
                f" {least} tokens, and it has {len(ids)}"
            )
        if len(ids) > MAX_TOKENS:
            raise InputError(f"there are over {MAX_TOKENS:,} tokens: split them into parts")
        evidence = yield from scoring(self.scheme, ids)
        result = Result(ids, evidence, source, alpha, locate)
        if "learned" in self.extras:
            result.learned = learned.apply(self.extras["learned"], learned.layer_z(evidence, ids))
        return result

    def _text_tokenizer(self) -> Tokenizer:
        if not isinstance(self.tokenizer, str):
            return self.tokenizer
        if self.tokenizer in GPT2_NAMES:
            return gpt2()
        raise InputError(
            f"this detector needs the tokenizer {quoted(self.tokenizer)}, which is not loaded"
            " here: load its tokenizer.json, or give token ids"
        )

    def _checked_ids(self, given: Iterable[int]) -> list[int]:
        if isinstance(given, bytes | bytearray):
            raise InputError("give text as str, not bytes: decode it first")
        try:
            ids = list(given)
            if {*map(type, ids)} != {int}:  # such as numpy's integers, or a mistake
                ids = list(map(index, ids))
        except TypeError:
            raise InputError("give text, or token ids as one flat list of whole numbers") from None
        if self.scheme.id_limit:
            size = self.scheme.id_limit
        elif isinstance(self.tokenizer, str):
            size = GPT2Tokenizer.size if self.tokenizer in GPT2_NAMES else ID_LIMIT
        else:
            size = self.tokenizer.size
        if ids and not (min(ids) >= 0 and max(ids) < size):
            at = next(at for at, token in enumerate(ids) if not 0 <= token < size)
            raise InputError(
                f"token id {quoted(ids[at])} at position {at} is out of range: the tokenizer"
                f" {quoted(self.tokenizer_name)} has ids from 0 to {size - 1}"
            )
        return ids
