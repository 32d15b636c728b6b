"""The frames that are drawn at build time."""

import gzip
import json

from luckywords.figures import figure
from luckywords.publish.recordings import Recordings, moves
from tests.core.test_figures import DATA, defaults, drawn


def test_each_stop_and_link_is_recorded_once_and_is_the_frame_that_python_draws(tmp_path):
    opening, link = defaults("race") | {"key": 7}, {"key": 3, "opening": 2}
    series = Recordings(tmp_path, DATA, []).of(
        "race", opening, [link, {"key": 8}, {"key": 7}, link]
    )
    changes = []
    for piece in (piece for pieces in series for piece in pieces):
        replies = json.loads(gzip.decompress((tmp_path / piece["file"]).read_bytes()))
        for change, reply in zip(piece["changes"], replies, strict=True):
            assert reply["frame"] == json.loads(json.dumps(drawn("race", **opening | change)))
            changes.append(change)
    stops = sum(len(c.stops) - 1 for c in figure("race").controls(DATA) if not c.local)
    assert len({json.dumps(change) for change in changes}) == len(changes) == stops + 2
    assert [c for c in changes if len(c) > 1] == [link, {"key": 8, "opening": 2}]


def test_the_nearest_stops_come_first():
    (key,) = (control for control in figure("race").controls(DATA) if control.name == "key")
    assert [change["key"] for change in moves(key, {"key": 7})[:4]] == [6, 8, 5, 9]
