import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from tests.tracks.test_trace import two_islands
from tracks import library
from tracks.text import read_track

SPRINT = "#######\n#S...F#\n#S...F#\n#######\n"
WALLED = "name: Walled\n\n  #######\n  #S.#.F#\n  #######\n"
GO = {"car": 0, "adjust": [1, 0]}


def record(name, moves, track=SPRINT, start=(1, 1), driver="Red", **more):
    cars = [{"name": driver, "start": start}]
    Path(name).write_text(
        json.dumps({"format": 1, "track": track, "cars": cars, "moves": moves, **more})
    )
    return name


def test_the_solved_line_replays_to_a_finish_in_par(racetrack):
    rules = "--rule", "laps=2", "--rule", "speed_cap=3"
    solved = json.loads(racetrack("solve", "OVAL", *rules, "--json", "--png", "line.png").out)
    assert solved["par"] > json.loads(racetrack("solve", "oval", "--json").out)["par"] * 1.5
    record("r", solved["moves"], "oval", solved["start"], rules={"laps": 2, "speed_cap": 3})
    judged = json.loads(racetrack("replay", "r", "--json").out)
    assert (judged["round"], judged["cars"][0]["status"]) == (solved["par"], "finished")
    with Image.open("line.png") as picture:
        assert picture.format == "PNG"


def test_a_track_with_no_way_has_no_par(racetrack):
    Path("t").write_text(WALLED)
    status, out, _ = racetrack("solve", "t", "--json")
    assert (status, json.loads(out)) == (0, {"par": None, "start": None, "moves": []})


def test_every_record_is_judged_though_some_are_bad(racetrack):
    Path("junk").write_text("[")
    record("late", [GO] * 4)
    status, out, err = racetrack("replay", "late", "junk", "gone", record("good", [GO]), "--json")
    late, junk, gone, good = map(json.loads, out.splitlines())
    assert (status, late["move"], junk["move"], gone["move"]) == (2, 3, None, None)
    car = {"position": [2, 1], "velocity": [1, 0], "status": "running", "place": None}
    assert good == {"over": False, "round": 2, "cars": [car]}
    assert err.startswith("late: moves[3]: ") and err.count("\n") == 3


def test_replay_draws_the_board_and_the_race(racetrack):
    assert racetrack("replay", record("r", [GO] * 3), "--png", "p", "--gif", "g").status == 0
    with Image.open("p") as board, Image.open("g") as race:
        assert (board.format, race.format, race.is_animated) == ("PNG", "GIF", True)


def test_names_cannot_steer_the_terminal(racetrack):
    out = racetrack("replay", record("r", [], driver="\x1b[2J[bold]Zoë\n\u202e\x9b👩\u200d🚀")).out
    assert "?[2J[bold]Zoë???👩\u200d🚀" in out and out.count("\n") == 2


@pytest.mark.parametrize("fence", ["```json\n{}\n```", "```{}```\n", "~~~\r\n{}\r\n~~~\r\n"])
def test_a_fenced_record_is_read_like_a_fenced_track(racetrack, fence):
    text = Path(record("bare", [GO])).read_text()
    Path("fenced").write_text(fence.format(text))
    outcome = racetrack("replay", "fenced", "--json")
    assert outcome.status == 0 and outcome == racetrack("replay", "bare", "--json")


def test_trace_says_when_a_road_was_left_out(racetrack):
    Path("a.png").write_bytes(two_islands())
    status, out, _ = racetrack("track", "trace", "a.png", "-o", "a.txt")
    assert status == 0 and "a.png: I left out part of the road" in out


def test_list_names_tracks_that_other_commands_take(racetrack):
    names = [line.split("  ")[0] for line in racetrack("track", "list").out.splitlines()]
    assert [library.find(name) for name in names] == list(library.library().values())


def test_check_gives_par_and_places_narrow_road_in_the_file(racetrack):
    wide, neck = " #S....#####....F#\n", " #S.............F#\n"
    Path("t").write_text(f"name: Neck\n\n {'#' * 17}\n{wide * 2}{neck}{wide * 2} {'#' * 17}\n")
    status, out, _ = racetrack("track", "check", "t")
    summary, narrow = out.splitlines()
    assert status == 0 and summary.startswith("Neck: a sprint of 17x7") and "par 5" in summary
    assert re.match("t: Line 6, column (8|9|10|11|12): The road is narrower", narrow)


def test_a_seed_gives_one_track(racetrack):
    for name in "ab":
        made = racetrack("track", "generate", "--seed", 7, "--length", "short", "-o", name)
    assert Path("a").read_bytes() == Path("b").read_bytes()
    assert racetrack("track", "check", "b") == made and made.status == 0


def test_a_drawing_becomes_a_track_and_a_stroke_does_not(racetrack):
    for name, end in ("loop.png", 360), ("stroke.png", 150):
        sheet = Image.new("L", (600, 400), "white")
        ImageDraw.Draw(sheet).arc((60, 60, 540, 340), 0, end, "black", 5)
        sheet.save(name)
    assert racetrack("track", "trace", "loop.png", "-o", "t").status == 0
    failed = racetrack("track", "trace", "stroke.png", "-o", "t", "--seen", "seen.png")
    assert failed.refused("stroke.png: ") and Path("seen.png").read_bytes()[1:4] == b"PNG"
    assert read_track(Path("t").read_bytes()).name == "loop"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("fly", "fly"),
        ("solve", "TRACK"),
        ("solve nowhere --png kept", "nowhere is neither"),
        ("solve .", "Cannot read"),
        ("solve " + "x" * 5000, "is neither"),
        ("solve oval --rule laps", "NAME=VALUE"),
        ("solve oval --rule laps=9 --png kept", "laps cannot be '9'"),
        ("solve oval --rule wings=2", "no rule 'wings'"),
        ("solve sprint --rule laps=2", "one lap"),
        ("solve sprint --png ./sprint", "overwrite"),
        ("solve sprint --png no/such.png", "Cannot write no/such.png"),
        ("solve sprint --png .", "folder"),
        ("replay good good --png kept", "one record"),
        ("replay good --png good", "overwrite"),
        ("replay good --png kept --gif kept", "overwrite"),
        ("replay good --png kept --gif no/such.gif", "Cannot write no/such.gif"),
        ("replay sprint --png kept", "sprint: Not a valid record"),
        ("track check walled --png kept", "walled: Line 4, column 6: No car can finish"),
        ("track check typo", "typo: Line 2, column 4: "),
        ("track generate --seed many -o kept", "--seed"),
        ("track trace sprint -o kept", "sprint: "),
        ("track trace kept -o kept", "overwrite"),
        ("backup kept", "no such file"),
        ("run", "DISCORD_TOKEN is not set"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_gets_one_line_and_changes_no_file(racetrack, command, cause):
    texts = {"kept": "precious", "sprint": SPRINT, "walled": WALLED}
    for name, text in (texts | {"typo": SPRINT.replace("S..", "S.?", 1)}).items():
        Path(name).write_text(text)
    record("good", [GO])
    before = {path: path.read_bytes() for path in Path().iterdir()}
    outcome = racetrack(*command.split())
    assert outcome.refused(cause) and not outcome.out, outcome
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_terminal_is_shown_the_faulty_row(racetrack, monkeypatch):
    Path("walled").write_text("S..#..F\nS..#..F")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert racetrack("track", "check", "walled").err.splitlines()[1:] == ["S..#..F", "   ^"]


def test_help_loads_nothing_heavy():
    code = "import sys, bot.cli.commands as c; c.invoke([]); print(*sys.modules)"
    words = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "Usage:" in words and not {"discord", "numpy", "cv2", "simcord"} & set(words)
