"""Print the table in docs/performance.md, or some groups of it."""

import os
from argparse import ArgumentParser
from importlib import import_module

GROUPS = {
    "generating": "Writing",
    "detecting": "Detecting",
    "scaling": "A text of 1,000 tokens, and of 10,000",
    "scaling_pages": "In a page: the usual length, and ten times it",
    "scaling_writing": "Writing: the usual amount, and ten times it",
    "comparing": "A table for a paper",
    "locating": "Finding 100 marked tokens in 10,000 human ones",
    "loading": "Loading the site",
    "story": "Reading the home page",
    "figures": "Using the figures",
    "live": "GPT-2 in the browser",
    "authoring": "Building a site",
}

parser = ArgumentParser("bench", description=__doc__)
parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
parser.add_argument("--more", action="store_true", help="add rows that the page leaves out")
args = parser.parse_args()
if unknown := set(args.groups).difference(GROUPS):
    parser.error(f"there is no group {unknown.pop()}; choose from {', '.join(GROUPS)}")

os.environ["OMP_NUM_THREADS"] = "1"  # for every rival, and before any imports torch
print("| What | Lucky Words | Compared with |\n|---|---|---|")
for name in args.groups or GROUPS:
    print(f"| **{GROUPS[name]}** (`{name}`) | | |")
    for row in import_module(f"bench.{name}").rows(args.more):
        print(f"| {' | '.join(row)} |", flush=True)
