"""Where the site's sources and the fixtures are, in a checkout or in an installed wheel."""

from pathlib import Path

CONFIG = "luckywords.toml"
PACKAGE = Path(__file__).resolve().parent


def is_installed() -> bool:
    return (PACKAGE / "bundle").is_dir()


def sources() -> Path:
    """The folder that holds `site/`, `essays/`, `notebooks/`, `fixtures/` and the config."""
    return PACKAGE / "bundle" if is_installed() else PACKAGE.parents[1]


def project() -> Path:
    """The nearest folder, from here upwards, that has a config; failing that, `sources()`."""
    here = Path.cwd()
    return next((f for f in (here, *here.parents) if (f / CONFIG).is_file()), sources())
