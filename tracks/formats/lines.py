"""A track file as its writer sees it: numbered lines, some of which are the grid."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mode

from tracks.track import MAX_SIDE, NOT_A_SQUARE, SIZE_LIMIT, TrackError
from words import Text, say

MAX_LINES = MAX_SIDE + 50  # the grid, and room for headers and titles
_EXCERPT = 28  # characters of a row: what a code block shows on a phone
_HEADING = re.compile(r"^#{1,6} +(?=\w)")  # as in Markdown
# Any other language's name passes for a title.
_FENCE = re.compile(r"^`{3,4}(?:(?:te?xt|json)$)?|`{3,4}$", re.I)
_TILDES = re.compile(r"~~~(te?xt|json)?", re.I)


@dataclass(frozen=True)
class TextLine:
    """A line without its indentation, trailing spaces or code fence."""

    number: int
    indent: int
    text: str

    @property
    def squares(self) -> str:
        return self.text.replace("…", "...")

    def error(self, message: Text, index: int = 0) -> TrackError:
        """An error at one character of `text`."""
        where = say("Line {line}, column {column}: {fault}", line=self.number, fault=message)
        return TrackError(where.fill(column=self.indent + index + 1), figure=self._excerpt(index))

    def _excerpt(self, index: int) -> str:
        """The line round one character, over a caret, with nothing that could end a code block."""
        first = max(min(index - _EXCERPT // 2, len(self.text) - _EXCERPT), 0)
        part = self.text[first : first + _EXCERPT]
        shown = "".join(c if c.isprintable() and c != "`" else "?" for c in part)
        before = "…" if first else ""
        after = "…" if first + _EXCERPT < len(self.text) else ""
        return f"{before}{shown}{after}\n{' ' * (len(before) + index - first)}^"

    def square_error(self, message: Text, x: int) -> TrackError:
        """An error at one of `squares`, which may lie beyond a short row's end."""
        typed = [n for n, c in enumerate(self.text) for _ in range(3 if c == "…" else 1)]
        return self.error(message, typed[x] if x < len(typed) else len(self.text) + x - len(typed))


def unfenced(text: str) -> list[str]:
    """A file's lines without a Markdown code fence. All else keeps its line and column."""
    lines = re.split(r"\r\n|\r|\n", text)
    for n, line in enumerate(lines):
        if "```" in line:
            body = _FENCE.sub("", line.strip())
            lines[n] = " " * line.index(body) + body
    # Markdown's other fence is made of oil, but only a fence comes as a pair round wider rows.
    filled = [n for n, line in enumerate(lines) if line.strip()]
    tildes = [n for n in filled if _TILDES.fullmatch(lines[n].strip())]
    if len(tildes) == 2 and tildes[1] == filled[-1]:
        first, last = tildes
        if any(len(line.strip()) > 3 for line in lines[first + 1 : last]):
            lines[first] = lines[last] = ""
    return lines


def split_lines(text: str) -> list[TextLine]:
    """The lines that hold anything."""
    lines = []
    for number, whole in enumerate(unfenced(text), 1):
        if body := whole.strip():
            lines.append(TextLine(number, whole.index(body), body))
            if len(lines) > MAX_LINES:
                raise TrackError(say("The file has too many lines.") + " " + SIZE_LIMIT)
    return lines


def quoted(character: str) -> Text:
    """A character, named so that it can be found even if it is invisible or a look-alike."""
    if character in " \t":
        # Translators: the names of two characters, for “{character} is not a square”.
        return say("a space") if character == " " else say("a tab")
    if character.isascii() and character.isprintable():
        return f"“{character}”"
    return f"U+{ord(character):04X} ({unicodedata.name(character, 'unprintable').lower()})"


def without_titles(lines: Sequence[TextLine], squares: Mapping[str, str]) -> Sequence[TextLine]:
    """The lines from the grid's first row on."""
    width = mode(len(line.squares) for line in reversed(lines))
    for n, line in enumerate(lines[:-1]):
        if _is_row(line.squares, lines[n + 1 :], squares, width):
            return lines[n:]
        if not _is_title(line.squares, squares, width):
            stray = next((i for i, c in enumerate(line.squares) if c not in squares), None)
            if stray is None:
                raise line.error(
                    say(
                        "I cannot tell whether this line is a title or the grid's first row. "
                        "If it is a title, put “name:” before it. "
                        "If it is a row, add a line above it that says “grid:”."
                    )
                )
            advice = say(
                "If this line is a title, put “name:” before it. If it is a row, correct it."
            )
            fault = NOT_A_SQUARE.fill(character=quoted(line.squares[stray]))
            raise line.square_error(fault + " " + advice, stray)
    return lines[-1:]


def _is_row(text: str, below: Sequence[TextLine], squares: Mapping[str, str], width: int) -> bool:
    """Whether a line is surely meant as a row, though perhaps mistyped."""
    if len(text) == width and all(c in squares for c in text):
        familiar = set(text) <= {c for line in below for c in line.squares}
        like_the_rest = all(line.text.isalnum() for line in below) and not text.istitle()
        if familiar or like_the_rest or not text.isalnum():
            return True
    # Words have few of the grid's symbols, and no letter three times running.
    marks = _HEADING.sub("", text).replace(" ", "")
    runs = (match[0] for match in re.finditer(r"(.)\1*", marks.lower()))
    drawn = sum(len(r) for r in runs if r[0] in squares and (len(r) > 2 or not r.isalnum()))
    return 2 * drawn > len(marks)


def _is_title(text: str, squares: Mapping[str, str], width: int) -> bool:
    """Whether a line that is not surely a row is surely not one."""
    mostly_squares = 3 * sum(c in squares for c in text) >= 2 * len(text)
    if abs(len(text) - width) <= 1:
        pattern = 2 * len(set(text)) <= len(text) and " " not in text  # such as xxxxxx or +----+
        return not (mostly_squares or pattern)
    symbols = any(c in squares and not c.isalnum() for c in _HEADING.sub("", text))
    words = " " in text or (text != text.upper() and len(set(text)) > 1)
    return not mostly_squares or (words and not symbols)


def check_alignment(rows: Sequence[TextLine]) -> None:
    """Indentation is dropped, which would bend a grid that uses spaces for grass."""
    if len({len(row.squares) for row in rows}) == 1:
        return
    # Pasting often trims the first line alone.
    indented = rows if rows[0].indent else rows[1:]
    for row in indented:
        if row.indent != indented[0].indent:
            raise row.error(
                say(
                    "This row is not indented like line {line}, so I cannot tell how they line up. "
                    "Start every row in the same column, with walls instead of spaces.",
                    line=indented[0].number,
                )
            )
