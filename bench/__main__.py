import sys
from importlib import import_module

NAMES = "detecting", "locating", "pages", "loading", "generating", "authoring"

if unknown := set(sys.argv[1:]).difference(NAMES):
    sys.exit(f"there is no benchmark {unknown.pop()}; choose from {', '.join(NAMES)}")
print("| What | Measured | Baseline | Target |\n|---|---|---|---|")
for name in sys.argv[1:] or NAMES:
    for what, ours, baseline, target, met in import_module(f"bench.{name}").rows():
        print(
            f"| {what} | {ours} | {baseline} | {target}{'' if met else ' **missed**'} |", flush=True
        )
