import sys
from importlib import import_module

NAMES = (
    "figures",
    "pages",
    "loading",
    "live",
    "pyodide",
    "reading",
    "detecting",
    "locating",
    "generating",
    "authoring",
)

if unknown := set(sys.argv[1:]).difference(NAMES):
    sys.exit(f"there is no benchmark {unknown.pop()}; choose from {', '.join(NAMES)}")
print("| What | Usual | Harder | Peak memory | Baseline | Target |\n|---|---|---|---|---|---|")
for name in sys.argv[1:] or NAMES:
    print(f"| **`{name}`** | | | | | |")
    for *cells, met in import_module(f"bench.{name}").rows():
        print(f"| {' | '.join(cells)}{'' if met else ' **missed**'} |", flush=True)
