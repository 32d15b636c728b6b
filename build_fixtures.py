"""Rebuild the fixtures from a checkout: `luckywords fixtures`, set up first if need be.

python3 build_fixtures.py --help
"""

import sys
from importlib.util import find_spec

if find_spec("luckywords") and (find_spec("torch") or "--check" in sys.argv):
    from luckywords.cli import main
else:
    from tasks import main  # type: ignore[assignment]

if __name__ == "__main__":
    sys.exit(main(["fixtures", *sys.argv[1:]]))
