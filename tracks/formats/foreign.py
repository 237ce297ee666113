"""The kinds of grid that can be read, ours and other people's, and how to tell them apart."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mode

from tracks.formats.lines import TextLine, quoted
from tracks.track import CHECKPOINTS, FINISH, NOT_A_SQUARE, ROAD, SQUARES, START, WALL, TrackError
from words import Text, joined, say

NIGHT = "."  # in a Karopapier map, a hidden square

EXAMPLE = """\
##################
##......>.......##
#.......>........#
#.......>........#
#.......>........#
#....########....#
#....########....#
#................#
#................#
#................#
##..............##
##################"""
_MOST_NAMED = 10  # characters


@dataclass(frozen=True)
class Format:
    squares: Mapping[str, str]  # each of its characters, in either case, and our square for it
    legend: Text

    def translate(self, row: TextLine) -> str:
        for x, character in enumerate(row.squares):
            if self is KAROPAPIER and character == NIGHT:
                raise row.square_error(
                    say(
                        "This is a Karopapier night map: its dots hide the squares, so it cannot "
                        "be imported. Choose a map that shows all of its road."
                    ),
                    x,
                )
            if character not in self.squares:
                fault = NOT_A_SQUARE.fill(character=quoted(character))
                raise row.square_error(fault + " " + self.legend, x)
        return "".join(self.squares[character] for character in row.squares)


def _either_case(squares: Mapping[str, str]) -> dict[str, str]:
    return {case: ours for c, ours in squares.items() for case in (c.lower(), c.upper())}


OURS = Format(
    _either_case({square: square for square in SQUARES}),
    say(
        "Use # for wall, . for road, > < ^ v for the start line, S and F for a sprint, "
        "1 to 9 for checkpoints, ~ for oil and U D L R for hills."
    ),
)
BENCHMARK = Format(
    _either_case({"x": WALL, ".": ROAD, "s": START, "g": FINISH}),
    say("A track with a “dim:” line uses x for wall, . for road, s for start and g for finish."),
)
COURSE = Format(
    _either_case({square: square for square in (WALL, ROAD, START, FINISH)}),
    say("A track with a ROWS,COLS line uses # for wall, . for road, S for start and F for finish."),
)
KAROPAPIER = Format(
    _either_case(
        dict.fromkeys("XYZWVLNGTP", WALL)
        | {"O": ROAD, NIGHT: WALL}
        | {square: square for square in (START, FINISH, *CHECKPOINTS)}
    ),
    say(
        "A Karopapier map uses O for road, S for start, F for finish, 1 to 9 for checkpoints "
        "and X Y Z W V L N G T P for the rest."
    ),
)


def headless_format(lines: Sequence[TextLine]) -> Format:
    """Ours or Karopapier's, by whose own characters the lines of the usual width have more of."""
    width = mode(len(line.squares) for line in reversed(lines))
    count = Counter("".join(line.squares for line in lines if len(line.squares) == width))
    theirs = sum(n for c, n in count.items() if c in KAROPAPIER.squares and c not in OURS.squares)
    ours = sum(n for c, n in count.items() if c in OURS.squares and c not in KAROPAPIER.squares)
    # Dots are our road, unless there is road of theirs beside them: then they are the night.
    if count["O"] + count["o"] < 2 and (count[NIGHT] or not count["X"] + count["x"]):
        return OURS
    return KAROPAPIER if theirs > ours else OURS


def check_known(lines: Sequence[TextLine], format_: Format) -> None:
    """Refuse a grid that is written in other letters throughout, rather than mistyped."""
    # A row uses a few characters over and over, and a title does not.
    rows = [line.squares for line in lines if 2 * len(set(line.squares)) <= len(line.squares)]
    strange = [row for row in rows if not set(row) <= format_.squares.keys()]
    if format_ is OURS and set("".join(strange)) - format_.squares.keys() == {" "}:
        return  # ours with spaces for road, which `translate` points out
    if len(strange) >= 2 and 2 * len(strange) > len(rows) and _share(rows, format_) >= 0.1:
        raise unknown_format(lines)


def unknown_format(lines: Sequence[TextLine]) -> TrackError:
    width = mode(len(line.squares) for line in reversed(lines))
    count = Counter("".join(line.squares for line in lines if 2 * len(line.squares) > width))
    found = joined(", ", (quoted(character) for character, _ in count.most_common(_MOST_NAMED)))
    return TrackError(
        say(
            "This is not a track format that I read. Its grid has these characters: {found}. "
            "{legend} Give only the rows, with no size.",
            found=found,
            legend=OURS.legend,
        ),
        figure=EXAMPLE,
    )


def _share(rows: Sequence[str], format_: Format) -> float:
    """How much of some rows is not squares of a format."""
    count = Counter("".join(rows))
    return sum(n for c, n in count.items() if c not in format_.squares) / count.total()
