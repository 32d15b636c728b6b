"""What the machine, the story and the walk show, against the writer's trace and against scipy."""

import json
import shutil
from functools import cache

import pytest
from scipy import stats

from luckywords import Detector
from luckywords.figures import figure
from luckywords.figures.kit.walk import GATES, threshold
from luckywords.figures.pictures.results import leftovers, result_walk, wrong_keys
from luckywords.fixtures.files import Fixtures
from luckywords.publish.figures import declaration
from luckywords.simulate.transcript import display_transcript
from luckywords.tails import BinomialNull, GammaNull
from luckywords.text.tokenizer import gpt2
from tests.core.test_figures import DATA, defaults, drawn
from tests.helpers import SCHEMES, human_text, shown


@cache
def transcript(scheme):
    return display_transcript(DATA, scheme, 100)


def writers_luck(choice):
    """From the scheme's working, which the pictures' coins are not taken from."""
    trace, at = choice.trace, choice.ids.index(choice.token)
    if "column" in trace:
        return trace["u"][trace["used"].index(trace["blocks"][at])][trace["column"]]
    if "g" in trace:
        return sum(bits[at] for bits in trace["g"]) / len(trace["g"])
    return float(trace["green" if "green" in trace else "u"][at])


@pytest.mark.parametrize("scheme", SCHEMES)
def test_each_step_is_the_recorded_one_and_its_dart_is_on_the_winner(scheme):
    written = drawn("machine", scheme=scheme)["writing"]
    assert transcript(scheme).ids == shown(scheme)["ids"][:100]
    for step, choice in zip(written["steps"], transcript(scheme).choices, strict=True):
        *named, others = step["candidates"]
        winner, marked = step["candidates"][step["hit"]], step["flow"][-1]
        assert (len(named), others["word"]) == (6, "")
        assert winner["chance"] == pytest.approx(choice.p[choice.ids.index(choice.token)], abs=6e-4)
        for shares in [c["chance"] for c in step["candidates"]], *step["flow"]:
            assert sum(shares) == pytest.approx(1, abs=0.005)
        if choice.trace is not None:
            assert winner["coin"]["fill"] == pytest.approx(writers_luck(choice), abs=6e-4)
        if step["dart"] is None:
            assert marked[step["hit"]] == 1
        else:
            start = sum(marked[: step["hit"]])
            assert start - 0.004 <= step["dart"] <= start + marked[step["hit"]] + 0.004


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_same_coin_comes_up_for_the_right_key_alone(scheme):
    frame = drawn("machine", scheme=scheme)
    (right, wrong), written = frame["readings"], frame["writing"]
    same = [check["same"] for check in right["checks"]]
    assert not any(same[:4])  # their windows held the prompt
    assert sum(same) > 75
    assert any(check["same"] and check["step"] == written["pinned"] for check in right["checks"])
    for tile, check in zip(right["tiles"], right["checks"], strict=True):
        assert not check["same"] or tile["coin"] == written["tiles"][check["step"]]["coin"]
    assert not any(check["same"] for check in wrong["checks"])
    assert wrong["key"]["teeth"] != right["key"]["teeth"]
    text = gpt2().decode(transcript(scheme).ids)
    assert right["verdict"]["log10_p"] == Detector(scheme, DATA.key).detect(text).log10_p


def test_no_screened_candidate_is_shown():
    unfit = {gpt2().decode([t]).strip() for s in SCHEMES for t in transcript(s).unfit}
    steps = (step for s in SCHEMES for step in drawn("machine", scheme=s)["writing"]["steps"])
    assert unfit
    assert unfit.isdisjoint(c["word"] for step in steps for c in step["candidates"])


def test_the_story_has_short_cards_and_shows_what_they_say():
    story = drawn("story")
    scenes, steps = {s["title"]: s for s in story["scenes"]}, story["writing"]["steps"]
    for scene in story["scenes"]:
        assert len("".join(words for words, _ in scene["card"]).split()) <= 40, scene["title"]

    def winner(title):
        step = steps[scenes[title]["moments"][-1]["at"]]
        return step["candidates"][step["hit"]]

    assert winner("Sometimes there is little choice")["chance"] >= 0.75
    assert winner("Sometimes the unlucky win")["coin"]["fill"] < 0.5
    assert story["pair"][story["marked"]] in shown("gumbel")["text"]
    verdicts = {name: r["verdict"]["verdict"] for name, r in story["readings"].items()}
    assert verdicts.pop("wrong") != "detected"
    assert set(verdicts.values()) == {"detected"}
    innocent = "".join(tile["text"] for tile in story["readings"]["innocent"]["tiles"])
    assert innocent in " ".join(human_text().split())
    for name, edited in story["readings"].items():
        if "→" in name:
            changed = sum("edited" in tile for tile in edited["tiles"])
            assert sum("redealt" in tile for tile in edited["tiles"]) == changed + 4


def test_a_tapped_word_is_explained_by_the_step_that_wrote_it():
    def why(**changes):
        return next(figure("passage").stream(defaults("passage") | changes, DATA))

    steps = drawn("machine", scheme="textgrain")["writing"]["steps"]
    assert [why(word=word)["step"] for word in (0, 7, 30)] == [steps[0], steps[7], steps[30]]
    marks = [piece["mark"] for piece in drawn("passage", edits=30)["pieces"]]
    assert "An edit did" in why(edits=30, word=marks.index("changed"))["said"]


def test_fixtures_without_steps_fall_back_on_the_toy_and_say_so(tmp_path):
    folder = shutil.copytree(
        DATA.folder, tmp_path / "old", ignore=shutil.ignore_patterns("choices")
    )
    passages = json.loads((folder / "passages.json").read_bytes())
    for passage in passages["passages"].values():
        del passage["choices"]
    (folder / "passages.json").write_text(json.dumps(passages))
    assert "toy" in declaration("machine", Fixtures(folder), None)["source"]
    assert "toy" in declaration("live", Fixtures(folder), None)["opening"]["frame"]["about"]
    assert "toy" not in declaration("machine", DATA, None)["source"]


@pytest.mark.parametrize("alpha", GATES)
@pytest.mark.parametrize("n", [3, 40, 5000])
def test_the_gate_stands_where_scipy_puts_it(n, alpha):
    assert threshold(GammaNull(), n, alpha) == pytest.approx(stats.gamma.isf(alpha, n), abs=0.01)
    most_allowed = stats.binom.isf(alpha, 30 * n, 0.5)
    assert most_allowed < threshold(BinomialNull(30, 0.5), n, alpha) < most_allowed + 1


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_walk_ends_above_its_gate_exactly_when_the_text_is_flagged(scheme):
    text, flagged = human_text()[:400], 0
    for key in range(60):
        result = Detector(scheme, key).detect(text, alpha=0.2)
        walk, null = result_walk(result), result.evidence.scheme.null
        end = walk["own"]["heights"][-1]
        assert end == pytest.approx(result.statistic - result.scored * null.mean, abs=0.051)
        if end != walk["gate"]["height"]:
            assert (end > walk["gate"]["height"]) == (result.verdict == "detected")
        flagged += result.verdict == "detected"
    assert 0 < flagged < 30


def test_the_pile_counts_every_wrong_key_under_chances_curve():
    result = Detector("gumbel", 1).detect(human_text()[:400])
    wrong = wrong_keys(result, 100)
    walk = result_walk(result, wrong=wrong)
    assert sum(each["count"] for each in walk["pile"]) == 100
    assert sum(each["expected"] for each in walk["pile"]) == pytest.approx(100, abs=1.5)
    assert walk["gates"][0]["passed"] == sum(10**each.log10_p <= GATES[0] for each in wrong)


def test_our_words_left_in_a_readers_text_are_pointed_out():
    ours, theirs = shown("textgrain")["ids"], gpt2().encode(human_text()[:300])
    assert all(leftovers(ours, typed) for typed in (theirs + ours, theirs + ours[-15:]))
    assert not any(leftovers(ours, typed) for typed in (ours, theirs, [464, *ours], ours[:30]))
    for name in "erase", "activity":
        example = "".join(piece["text"] for piece in drawn(name)["pieces"])
        said = drawn(name, text=human_text()[:300] + example, test=True)["result"]
        assert "still holds some of our passage" in said
