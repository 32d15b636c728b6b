"""Every figure's Python, at its defaults and at seeded mixes of its controls' stops."""

import json
import random
import re
import shutil
from itertools import chain, islice

import pytest

from luckywords.figures import figure, figure_names
from luckywords.figures.tools import _classwork as classwork
from luckywords.fixtures.files import Fixtures
from luckywords.lab.screen import is_fit
from luckywords.progress import finish
from luckywords.publish.claims import CLAIMS
from luckywords.publish.figures import frame_of
from tests.helpers import ROOT

DATA = Fixtures(ROOT / "fixtures")
PROSE = "".join(p.read_text("utf-8") for p in [*ROOT.glob("*.qmd"), *ROOT.glob("essays/*")])


def defaults(name):
    return {control.name: control.default for control in figure(name).controls(DATA)}


def drawn(name, **changes):
    return frame_of(name, defaults(name) | changes, DATA)


@pytest.mark.parametrize("name", figure_names())
def test_any_mix_of_controls_gives_a_frame_and_each_control_matters(name):
    rng, controls = random.Random(0), figure(name).controls(DATA)
    assert f"/_figures/{name}.qmd" in PROSE or f"{{{{< luckywords {name} " in PROSE
    assert {c.name for c in controls}.isdisjoint(
        ["figure", "hide", "lock", "theme", "projector", "start", "model"]
    )
    others = {"switch": [False, True], "button": [0, 1, 2]}
    stops = {
        c.name: [stop for stop, _ in c.stops] or others.get(c.kind) for c in controls if not c.local
    }
    stops = {control: values for control, values in stops.items() if values}
    idle = set(stops)
    for attempt in range(200):
        if attempt >= 12 and not idle:
            break
        values = {control: rng.choice(options) for control, options in stops.items()}
        frame = json.dumps(drawn(name, **values), allow_nan=False)
        idle -= {
            c
            for c in idle
            if json.dumps(drawn(name, **values | {c: rng.choice(stops[c])})) != frame
        }
    assert not idle


def test_the_simulator_shares_its_dice_and_needs_the_key():
    same = drawn("simulator", beta=0)
    assert same["marked"] == same["plain"]
    for key, low, high in (DATA.key, 0.9, 1), ("another", 0, 0.1):
        runs = figure("simulator").stream(defaults("simulator") | {"checker_key": key}, DATA)
        detected, alarms = next(islice(runs, 29, None))["table"]["rows"]
        assert low <= detected[1]["bar"] <= high
        assert alarms[1]["bar"] <= 0.1


def test_the_simulator_can_be_dropped_part_way_and_carry_on():
    values = defaults("simulator") | {"seed": 62, "beta": 0.9}
    work = figure("simulator").frame(values, DATA)
    assert next(share for share in work if share > 0.3) < 0.4
    assert next(figure("simulator").frame(values, DATA)) > 0.3
    carried_on = drawn("simulator", **values)
    afresh = finish(figure("simulator").frame(values, Fixtures(DATA.folder)))
    assert carried_on["writing"]["tiles"] == afresh["writing"]["tiles"]


def test_the_simulators_sketch_is_the_start_of_its_frame():
    values = defaults("simulator") | {"seed": 61, "beta": 0.9}
    first = figure("simulator").sketch(values, DATA)["writing"]["tiles"]
    assert first == drawn("simulator", **values)["writing"]["tiles"][:6]
    assert figure("simulator").sketch(values | {"edits": 5}, DATA) is None


def test_the_answer_key_matches_what_pupils_see_and_a_class_usually_meets_a_false_alarm():
    for pupil, _, flagged, _ in drawn("classroom", code="Year 9")["table"]["rows"][:5]:
        results = {
            x: drawn("activity", code=" year9", pupil=int(pupil), passage=x, test=True)
            for x in "ABCDEF"
        }
        assert [
            x for x, frame in results.items() if ": mark detected" in frame["result"]
        ] == re.findall(r"(\w): 1 in", flagged)
    keys = [drawn("classroom", code=f"class {n}") for n in range(40)]
    assert sum(bool(key["table"]["strong"]) for key in keys) > 20
    assert "(pupil" in drawn("classroom")["result"]


def test_the_class_reads_whole_sentences_by_the_assistant_and_each_mark_is_found():
    pool = classwork.pool_of(DATA)
    assert pool.model == DATA["assistant.json"]["model"]
    assert min(len(pool.marked), len(pool.plain)) >= classwork.PUPILS
    for key, texts in pool.marked.items():
        for text in texts:
            assert classwork.tested(DATA, key, text).log10_p <= -4
    every = [*pool.plain, *chain(*pool.marked.values())]
    assert all(re.fullmatch(r"[A-Z\"].*[.!?][\"”]?", text) and is_fit(text) for text in every)


def test_fixtures_with_no_assistant_deal_the_models_own_passages(tmp_path):
    for name in classwork.FILES:
        shutil.copy(DATA.path(name), tmp_path)
    frame = frame_of("activity", defaults("activity") | {"pupil": 3}, Fixtures(tmp_path))
    assert frame["model"] == DATA.model


def test_every_claim_is_made_somewhere():
    assert set(re.findall(r"claim=([\w-]+)", PROSE)) == set(CLAIMS)


def test_released_figures_keep_their_names_and_their_controls_ranges():
    released = json.loads((ROOT / "tests/released/v1/controls.json").read_bytes())
    for name, ends in released.items():
        controls = {control.name: dict(control.stops) for control in figure(name).controls(DATA)}
        for control, stops in ends.items():
            assert set(stops) <= set(controls[control]), (name, control)
