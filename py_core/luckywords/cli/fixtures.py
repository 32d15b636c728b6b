"""`luckywords fixtures`."""

import tomllib
from argparse import Namespace
from pathlib import Path

from ..errors import InputError
from ..lab.config import QUICK, load_config
from ..lab.staleness import find_notebooks
from ..lab.verify import verify
from ..local.safely import clean_up_when_stopped
from ..local.sources import CONFIG, is_installed, project, sources
from ..settings import refuse_unknown


def fixtures(args: Namespace) -> None:
    path = Path(args.config or project() / CONFIG).resolve()
    out = Path(args.out or path.parent / ("fixtures-quick" if args.quick else "fixtures")).resolve()
    if args.check:
        beside = out.with_name(CONFIG)
        print(
            verify(out, beside if beside.is_file() and not args.config else path, args.only or [])
        )
        return
    if is_installed() and path.parent == sources():
        raise InputError(f"there is no {CONFIG} here: start a site with `luckywords init DIR`")

    flags = {"display.key": args.key, "model": args.model, "device": args.device}
    overrides = (QUICK if args.quick else {}) | {name: _toml(value) for name, value in args.set}
    overrides |= {name: value for name, value in flags.items() if value is not None}
    config = load_config(path, overrides)
    if args.prompt is not None:  # the config's prompts stay on as spares
        prompts = [args.prompt, *config["display.prompts"]]
        config = load_config(path, overrides | {"display.prompts": prompts})

    refuse_unknown("there is no notebook", args.only or [], find_notebooks())

    from ..lab.build import build_fixtures  # slow, so only once the config is known to be good

    clean_up_when_stopped()
    build_fixtures(config, path, out, args.only or [], args.fresh)


def _toml(value: str) -> object:
    """A list is written as in the config. Anything else is left for its setting to read."""
    try:
        return tomllib.loads(f"value = {value}")["value"] if value.startswith(("[", '"')) else value
    except ValueError as error:
        raise InputError(f"--set cannot read {value!r}: {error}") from None
