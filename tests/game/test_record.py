import json
import pickle
import re
from pathlib import Path

import pytest

from bot.game.play import play, start
from bot.game.race import Hand, Pick
from bot.game.record import (
    MAX_RECORD_BYTES,
    IllegalRecord,
    RecordError,
    read_record,
    referee_record,
    summary,
    write_record,
)
from bot.game.rules import Rules
from tracks.library import FIRST, find, track_file
from tracks.text import read_track

RED, BLUE = {"name": "Red", "start": [0, 0]}, {"name": "Blue", "start": [0, 1]}


def go(car, x=1, y=0, **more):
    return {"car": car, "adjust": [x, y], **more}


def text(**changes):
    record = {"format": 1, "track": "S~....F\nS.....F\n", "cars": [RED, BLUE], "moves": [go(0)]}
    return json.dumps(record | changes, indent=2)


def test_the_example_in_the_docs_gives_the_summary_shown():
    page = (Path(__file__).parents[2] / "docs/race-records.md").read_text(encoding="utf-8")
    record, printed = re.findall(r"```json\n(.*?)```", page, re.DOTALL)[:2]
    assert summary(referee_record(read_record(record))[0]) == json.loads(printed)


def test_places_are_null_until_the_race_is_over():
    assert summary(referee_record(read_record(text()))[0]) == {
        "over": False,
        "round": 1,
        "cars": [
            {"position": [1, 0], "velocity": [1, 0], "status": "running", "place": None},
            {"position": [0, 1], "velocity": [0, 0], "status": "running", "place": None},
        ],
    }


def test_missing_rules_take_their_defaults():
    assert read_record(text()).rules == Rules()
    assert read_record(text(rules={"speed_cap": 4})).rules == Rules(speed_cap=4)


def test_a_file_from_windows_reads_the_same():
    windows = "\ufeff" + text(track="S~....F\r\nS.....F\r\n").replace("\n", "\r\n")
    assert read_record(windows) == read_record(windows.encode()) == read_record(text())


def test_a_library_track_is_read_by_name_and_written_as_text():
    track = find(FIRST)
    record = read_record(text(track=FIRST, cars=[RED | {"start": track.starts[0]}], moves=[]))
    written = json.loads(write_record(record.line_up(), record.names, []))
    assert read_track(written["track"]) == track


def test_a_track_may_be_one_row_but_never_a_path():
    assert read_record(text(track="S..F", cars=[RED])).track.width == 4
    with pytest.raises(RecordError, match="neither a library track"):
        read_record(text(track=str(track_file(FIRST))))


def test_a_record_lists_forced_picks_but_not_what_follows_by_rule():
    race, events = start(read_track("S~..#F\n"), Rules(), [(0, 0)]), []
    for adjust, hand in [((1, 0), Hand.DRIVER), ((0, 0), Hand.FORCED), ((0, 0), Hand.PLAN)]:
        race, fresh = play(race, 0, Pick(adjust), hand)
        events += fresh
    assert events[-1].outcome == "stuck"
    assert json.loads(write_record(race, ["Red"], events))["moves"] == [go(0), go(0, 0), go(0, 0)]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("", "Invalid JSON"),
        (text()[:40], "Invalid JSON.* line 3"),
        ("[" * 9999, "Invalid JSON"),
        ("[]", "should be an object"),
        ("{}", "^format: this is missing"),
        (text().encode("utf-16"), "not UTF-8"),
        (text() + " " * MAX_RECORD_BYTES, "limit of 2 MB"),
        (text(format=2, weather="wet", cars=3), "^format: 2 is from a newer release"),
        (text(format=0), "^format: must be 1"),
        (text(format=True), "^format: .*integer"),
        (text(track=None), "^track: give"),
        (text(track="nowhere"), "^track: 'nowhere' is neither"),
        (text(track="S..F\nS.?F\n"), "^track: Line 2, column 3"),
        (text(rule={}), "^rule: there is no such field"),
        (text(**{"a\nb" * 999: 1}), "no such field"),
        (text(rules={"nitro": 1}), "^rules.nitro: the rules are crash, penalty"),
        (text(rules={"penalty": "2"}), "^rules.penalty: .*integer"),
        (text(rules={"speed_cap": 1}), "^rules.speed_cap: .* 2"),
        (text(rules={"laps": 2}), "a sprint has one lap"),
        (text(flagged=True, absent=[7]), '"absent" lists cars'),
        (text(cars=[]), "1 to 8 cars"),
        (text(cars=[RED, RED]), "two cars start at"),
        (text(cars=[RED | {"start": [3, 0]}]), "not a start point"),
        (text(cars=[RED, {"name": "Blue"}]), r"^cars\[1\].start: this is missing"),
        (text(moves=[go(0), go(1, 0.5)]), r"^moves\[1\].adjust\[0\]: .*integer"),
        (text(moves=[go(0, roll="yes")]), r"^moves\[0\].roll: .*boolean"),
        (text(moves=[{"car": 0}]), r"^moves\[0\]: a move is either"),
        (text(moves=[go(0, retire=True)]), r"^moves\[0\]: a move is either"),
    ],
    ids=lambda value: re.sub(r"\W+", "_", ascii(value))[-30:],
)
def test_an_unreadable_record_gets_one_short_line_naming_the_cause(bad, message):
    with pytest.raises(RecordError, match=message) as error:
        read_record(bad)
    assert re.fullmatch(".{1,200}", str(error.value))


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([go(1)], "car 0 is to move"),
        ([go(0), go(0)], "not due until round 2"),
        ([go(2)], "no car 2"),
        ([go(-1)], "no car -1"),
        ([go(0, 2)], "-1, 0 or 1"),
        ([go(0, roll=True)], "going down a hill"),
        ([go(0, 0, 1)], "lands on another car"),
        ([go(0), go(1), go(0)], "on oil"),
        ([go(0), go(1), go(0, 0), go(1, -1)], "may not stop"),
        ([go(0), go(1), go(0, 0), go(1), go(0, 0), go(1)], "speed cap"),
        ([{"car": 1, "retire": True}, go(0)], "the race is over"),
    ],
)
def test_an_illegal_move_is_numbered_from_zero(moves, reason):
    record = read_record(text(moves=[*moves, go(0)], rules={"speed_cap": 2}))
    with pytest.raises(IllegalRecord, match=reason) as error:
        referee_record(record)
    from_a_worker = pickle.loads(pickle.dumps(error.value))
    assert (from_a_worker.move, str(from_a_worker)) == (len(moves) - 1, str(error.value))
