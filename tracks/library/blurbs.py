"""What a list of tracks says of each one in the library."""

from collections.abc import Mapping

from words import Brief, brief

BLURBS: Mapping[str, Brief] = {
    "oval": brief("short and forgiving: start here"),
    "jellybean": brief("two sweepers and a dent"),
    "sandwich": brief("square walls, as on squared paper"),
    "big-top": brief("wide enough for eight abreast"),
    "boomerang": brief("out and back between two hairpins"),
    "bus-stop": brief("chicanes that break up the straights"),
    "black-gold": brief("oil lies where you want to brake"),
    "camelback": brief("grind up the hill, then fly down it"),
    "wishbone": brief("a fork: short and tight, or long and easy"),
    "eight": brief("a figure of eight: mind the crossing"),
    "sidewinder": brief("a sprint: no laps, and a flat-out finish"),
    "old-town": brief("square streets and blind corners"),
    "paperclip": brief("three hairpins, one after another"),
    "mammoth": brief("the long one, with a bit of everything"),
    "suzuka": brief("Japan: esses, a hairpin and a crossing"),
    "monaco": brief("up to the casino and back by the harbour"),
    "montreal": brief("Canada: an island with a hairpin at each end"),
    "spielberg": brief("Austria: three straights, three hard stops"),
    "silverstone": brief("England: fast sweeps round an old airfield"),
    "spa": brief("Belgium: the long way through the forest"),
    "monza": brief("Italy: flat out between the chicanes"),
    "interlagos": brief("Brazil: anticlockwise, with a twisting infield"),
}
