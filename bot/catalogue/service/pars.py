"""The library's pars under the standard rules, so that listing it solves nothing.

A test holds these to the solver.
"""

LIBRARY_PARS = {
    "oval": 18,
    "jellybean": 23,
    "sandwich": 26,
    "big-top": 24,
    "boomerang": 32,
    "bus-stop": 31,
    "black-gold": 28,
    "camelback": 28,
    "wishbone": 25,
    "eight": 29,
    "sidewinder": 34,
    "old-town": 30,
    "paperclip": 39,
    "mammoth": 41,
    "suzuka": 46,
    "monaco": 48,
    "montreal": 32,
    "spielberg": 48,
    "silverstone": 46,
    "spa": 45,
    "monza": 35,
    "interlagos": 48,
}
