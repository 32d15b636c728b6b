"""Gumbel-max with a second key: real dice choose between the two, and one answer branches."""

from ...fixtures.files import Fixtures
from ...interop.vllm import DualGumbel
from ...simulate.toy import PROMPT, Draft
from ...simulate.writer import Choice
from ..kit import panels
from ..kit.declare import Control, Figure, Values, key_slider, slider
from ..kit.vocabulary import Grip, key
from ..pictures.outside import KeysPanel
from ..pictures.tallies import Branch, TreePanel, branches, opening


def controls(data: Fixtures) -> list[Control]:
    shares = data["outsider.json"]["two_keys"]["shares"]
    return [
        slider("dual", "Key B’s share", 0.1, shares, "key", "{:.0%}"),
        key_slider()._replace(label="Pair of keys"),
    ]


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    share, measured = values["dual"], data["outsider.json"]["two_keys"]
    scheme = DualGumbel(values["key"], {"dual": share})  # at 0 too, so that the first key stays
    drafts = [Draft(data, scheme, seed) for seed in range(measured["answers"])]
    openings = [opening(draft.text(measured["tokens"])) for draft in drafts]
    detected = measured["detected"][measured["shares"].index(share)][0]
    keys = KeysPanel(
        kind="keys",
        heading=f"A dart picks each step’s key. Here are {len(drafts)} first steps",
        keys=[key(scheme.b.key) | {"name": "B"}, key(scheme.a.key) | {"name": "A"}],
        shares=[share, round(1 - share, 2)],
        darts=[round(_dart(draft.steps[0]), 3) for draft in drafts],
        grip=Grip(control="dual", places=measured["shares"]),
        detected=(detected, f"Detected in {measured['tokens']} tokens: {detected:.0%}"),
    )
    tree = branches(openings)
    _ring(tree, (), {words for draft in drafts for words in _second_keys_words(draft)})
    heading = (
        f"{len(drafts)} answers to “{PROMPT}”, a line each, with shared words merged."
        " Ringed: chosen by key B"
    )
    return panels.standard(
        f"Different openings: {len(set(map(tuple, openings)))} of {len(drafts)}. In our trials,"
        f" {detected:.0%} of answers were detected in {measured['tokens']} tokens.",
        keys,
        TreePanel(kind="tree", heading=heading, branches=tree),
    )


def _dart(step: Choice) -> float:
    """Its place on a strip that has the second key's winner on the left."""
    assert step.trace
    return step.dart if step.trace["second"]["winner"] <= step.trace["winner"] else 1 - step.dart


def _second_keys_words(draft: Draft) -> list[tuple[str, ...]]:
    """The answer's words, up to each one that the first key would not have chosen."""
    words = draft.text(len(draft.steps)).split()
    return [
        tuple(words[: len(draft.text(at + 1).split())])
        for at, step in enumerate(draft.steps)
        if step.trace and step.token != step.ids[step.trace["winner"]]
    ]


def _ring(tree: list[Branch], before: tuple[str, ...], chosen: set[tuple[str, ...]]) -> None:
    for branch in tree:
        words = branch["words"]
        ends = [(*before, *words[: at + 1]) for at in range(len(words))]
        branch["ringed"] = [at for at, end in enumerate(ends) if end in chosen]
        _ring(branch["branches"], ends[-1], chosen)


FIGURE = Figure(
    "One answer, or many",
    "A toy, the pocket model, writes live under Gumbel-max with vLLM’s two keys.",
    ("outsider.json", "pocket.json", "passages.json"),
    controls,
    frame,
)
