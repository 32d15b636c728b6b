"""The figures. Each module here declares one, as `FIGURE`; `kit` holds what they share."""

from importlib import import_module

from .kit.declare import Figure


def figure(name: str) -> Figure:
    declared: Figure = import_module(f".{name}", __name__).FIGURE
    return declared


def figure_names() -> list[str]:
    from pkgutil import iter_modules

    return [module.name for module in iter_modules(__path__) if not module.ispkg]
