"""The `luckywords` command. Each subcommand's module is imported only when it runs."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from .. import __version__
from ..errors import InputError, ToolError
from ..schemes import SCHEMES
from ..settings import TEMPERATURE, TOKENS, TOP_K, TOP_P, Setting

_EXTRA = {"torch", "transformers", "nbclient", "nbformat", "numpy", "scipy", "matplotlib"}
_MODEL_EXTRA = {"onnx", "safetensors"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def _assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write NAME=VALUE, not {text!r}")
    return name.strip(), value.strip()


def _add_set(parser: argparse.ArgumentParser, meaning: str) -> None:
    parser.add_argument(
        "--set", action="append", default=[], type=_assignment, metavar="NAME=VALUE", help=meaning
    )


def _add_settings(parser: argparse.ArgumentParser, *settings: Setting) -> None:
    for s in settings:
        flag = "--" + s.name.replace("_", "-")
        parser.add_argument(flag, default=s.default, help=f"{s.meaning} (default: {s.default})")


def _add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model", default="openai-community/gpt2", help="a hub name or folder (default: GPT-2)"
    )
    parser.add_argument("--device", default="auto", help="auto, cpu, cuda or mps")
    parser.add_argument(
        "--chat", action="store_true", help="answer a prompt as a user's message, and stop there"
    )
    _add_settings(parser, TEMPERATURE, TOP_K, TOP_P)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="luckywords", description="How language models watermark text.")
    parser.add_argument("--version", action="version", version=f"luckywords {__version__}")
    add = parser.add_subparsers(dest="command", required=True).add_parser
    names = ", ".join([*SCHEMES, "a FILE.py of your own"])
    settings = "; ".join(
        f"{n}: {', '.join(d.name for d in s.declared)}" for n, s in SCHEMES.items()
    )

    detect = add("detect", help="test texts for the mark of one key")
    detect.set_defaults(module="detect")
    detect.add_argument(
        "files", nargs="*", metavar="FILE", help="text, .docx or PDF (default: -, standard input)"
    )
    detect.add_argument("--detector", metavar="FILE.json", help="ours, or a transformers config")
    detect.add_argument("--scheme", help=names)
    detect.add_argument("--key", help="a number or any text")
    _add_set(detect, settings)
    detect.add_argument("--ids", action="store_true", help="read a JSON array of token ids")
    detect.add_argument("--alpha", default=0.01, help="false-alarm rate (default: 0.01)")
    detect.add_argument("--locate", action="store_true", help="also find the marked parts")
    detect.add_argument(
        "--tokenizer",
        metavar="NAME",
        help="another model's: a hub name, a folder or a tokenizer.json",
    )
    detect.add_argument("--encoding", default="UTF-8", help="of text files (default: UTF-8)")
    detect.add_argument("--json", action="store_true", help="print a JSON line for each file")

    generate = add("generate", help="write watermarked text with a real model")
    generate.set_defaults(module="generate")
    generate.add_argument("prompt", metavar="PROMPT")
    generate.add_argument("--scheme", required=True, help=f"{names}, or none")
    generate.add_argument("--key", help="a number or any text")
    _add_set(generate, settings)
    _add_settings(generate, TOKENS)
    _add_model(generate)
    generate.add_argument("--count", default=1, help="passages to write (default: 1)")
    generate.add_argument("--seed", default=0, help="passage i takes seed + i (default: 0)")
    generate.add_argument("--json", action="store_true", help="print a JSON line for each passage")

    compare = add("compare", help="measure schemes side by side, for a paper's table")
    compare.set_defaults(module="compare")
    compare.add_argument(
        "--scheme",
        required=True,
        nargs="+",
        action="extend",
        metavar="S",
        help=f"{names}, or none; with settings, greenlist:delta=1,window=2",
    )
    _add_set(compare, "a setting for every scheme")
    compare.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="for the report and tables"
    )
    _add_model(compare)
    compare.add_argument("--prompts", type=Path, metavar="FILE", help="one a line, or JSON Lines")
    compare.add_argument("--count", default=100, help="passages for each scheme (default: 100)")
    compare.add_argument("--tokens", default="50,100,200", help="lengths (default: 50,100,200)")
    compare.add_argument("--edits", default="0,0.1,0.3", help="shares edited (default: 0,0.1,0.3)")
    compare.add_argument(
        "--edit-kind",
        default="substitute",
        choices=["substitute", "insert", "delete"],
        help="what an edit does to a word (default: substitute)",
    )
    compare.add_argument("--alpha", default=0.01, help="false-alarm rate (default: 0.01)")
    compare.add_argument(
        "--human",
        type=Path,
        nargs="+",
        action="extend",
        metavar="FILE",
        help="human text, as files or folders (default: State of the Union addresses)",
    )
    compare.add_argument("--human-count", default=1000, help="passages of it (default: 1000)")
    compare.add_argument("--keys", default=10, help="keys to test it under (default: 10)")
    compare.add_argument("--seed", default=0, help="fixes the keys and the dice (default: 0)")

    serve = add("serve", help="build the site and serve it on 127.0.0.1")
    serve.set_defaults(module="site")
    serve.add_argument("--port", help="default: 8000, or a free one if that is taken")

    build = add("build", help="build the site into a folder")
    build.set_defaults(module="site")
    build.add_argument(
        "--out", type=Path, default=Path("_site"), metavar="DIR", help="default: _site/"
    )
    build.add_argument("--zip", action="store_true", help="also pack it, as DIR.zip")
    for command in serve, build:
        command.add_argument(
            "--with-model", action="store_true", help="include GPT-2, for readers to write with"
        )

    init = add("init", help="start a site of your own")
    init.set_defaults(module="site")
    init.add_argument("folder", type=Path, metavar="DIR")
    init.add_argument("--title", help="default: the folder's name")

    extension = add("add", help="put the figures' extension in this Quarto project")
    extension.set_defaults(module="site")
    extension.add_argument(
        "--fixtures", action="store_true", help="also copy the config and fixtures, to change"
    )

    quarto = add("quarto", help="what the extension runs around each render")
    quarto.set_defaults(module="site")
    quarto.add_argument("step", choices=["before", "after"])

    fixtures = add("fixtures", help="run the notebooks that make the fixtures")
    fixtures.set_defaults(module="fixtures")
    fixtures.add_argument("--config", type=Path, metavar="FILE", help="default: luckywords.toml")
    fixtures.add_argument("--key", help="the display key, which the site makes public")
    fixtures.add_argument("--prompt", help="the display prompt")
    fixtures.add_argument("--model", help="a hub name or folder")
    fixtures.add_argument("--device", help="auto, cpu, cuda or mps")
    _add_set(fixtures, "any config setting, such as measure.passages=200")
    fixtures.add_argument("--only", action="append", metavar="NAME", help="run this notebook alone")
    fixtures.add_argument("--quick", action="store_true", help="all small, into fixtures-quick/")
    fixtures.add_argument("--fresh", action="store_true", help="reuse no run from fixtures/")
    fixtures.add_argument(
        "--check", action="store_true", help="verify the fixtures; needs no torch"
    )
    fixtures.add_argument("--out", type=Path, metavar="DIR", help="default: fixtures/")
    return parser


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    args, rest = parser.parse_known_args(argv)
    if rest and (args.command != "detect" or any(word.startswith("--") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:  # files named after the flags as well as before
        args.files += rest
    return args


def complain(message: object) -> None:
    print("luckywords:", *str(message).splitlines(), file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    try:
        args = _parse(argv)
        return int(getattr(import_module(f".{args.module}", __name__), args.command)(args) or 0)
    except BrokenPipeError:  # whoever was reading, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (InputError, OSError) as error:
        complain(error)
        return 2
    except ModuleNotFoundError as error:
        if error.name not in _EXTRA | _MODEL_EXTRA:
            raise
        extra = "model" if error.name in _MODEL_EXTRA else "generate"
        complain(f"this needs {error.name}: install Lucky Words with its [{extra}] extra")
        return 2
    except ToolError as error:
        complain(error)
        return 1
    except KeyboardInterrupt:
        return 130
