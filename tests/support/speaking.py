"""People whose Discord is in another language, and a catalogue of a few phrases for them."""

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from words import catalogues


def speaks(world, who, locale):
    """simcord says that everyone speaks English, so change each interaction on its way."""

    def localise(event, payload):
        if event == "INTERACTION_CREATE" and payload["member"]["user"]["id"] == str(who.id):
            payload["locale"] = locale

    subscribers = world.env.backend.subscribers
    ours = sum(getattr(it, "__module__", "") == __name__ for it in subscribers)
    subscribers.insert(ours, localise)  # before the bot, and after their earlier locale


@pytest.fixture
def translate(tmp_path, monkeypatch):
    """`translate("de", {phrase: words})` makes that the only German that there is."""
    folder = tmp_path / "locale"
    folder.mkdir()
    monkeypatch.setattr(catalogues, "FOLDER", folder)

    def forget():
        catalogues.languages.cache_clear()
        catalogues.translations.cache_clear()

    def add(language, phrases):
        catalogue = Catalog(language, fuzzy=False)
        for phrase, words in phrases.items():
            catalogue.add(phrase.english, words, context=phrase.PLACE)
        with (folder / f"{language}.po").open("wb") as file:
            write_po(file, catalogue)
        forget()

    forget()
    yield add
    forget()
