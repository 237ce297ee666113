"""Reads every message that a test's bot makes, in every language, as it goes out."""

import re

from bot.chat.controls import MAX_BUTTON, MAX_SHORT, Button
from bot.chat.post import MAX_ALT_TEXT, MAX_CONTENT, Post
from tests.words import pseudo
from words import ENGLISH, catalogues, text, worded

# No test gives anyone or any track a name with these in it.
_ENGLISH = re.compile(
    r"\b(the|an|is|are|was|you|your|and|of|to|in|for|by|with|not?|[Mm]oves?|[Pp]ar|[Rr]ounds?"
    r"|[Rr]aces?|[Dd]rivers?|laps?|days?|points?|cars?|Next|Start|Join|Drive|Daily|Former)\b"
)
_NOT_WORDS = re.compile(r"```.*?```|`[^`]*`|https://\S+", re.DOTALL)


def proofread(monkeypatch):
    """Returns the list to which it adds each fault."""
    faults, word, real = [], Post.in_, text.translations

    def translations(language):
        return pseudo.Translations() if language == pseudo.LANGUAGE else real(language)

    async def read_first(post, language):
        for part, limit in _parts(post):
            faults.extend(_faults(part, limit))
        return await word(post, language)

    monkeypatch.setattr(text, "translations", translations)
    monkeypatch.setattr(Post, "in_", read_first)
    return faults


def _parts(post):
    yield post.text, MAX_CONTENT
    if post.upload:
        yield post.upload.alt_text, MAX_ALT_TEXT
    for control in (control for row in post.rows for control in row):
        if isinstance(control, Button):
            yield control.label or "", MAX_BUTTON
        else:
            yield control.placeholder, MAX_SHORT
            for option in control.options:
                yield from ((it, MAX_SHORT) for it in (option.label, option.description or ""))


def _faults(part, limit):
    made_up = worded(part, pseudo.LANGUAGE)
    if found := _ENGLISH.search(_NOT_WORDS.sub("", made_up)):
        yield f"{found[0]!r} is in no catalogue: {made_up}"
    if len(worded(part, ENGLISH)) <= limit:  # or else users' text is to blame, and is cut short
        for language in catalogues.languages():
            if len(written := worded(part, language)) > limit:
                yield f"over {limit} characters in {language}: {written}"
