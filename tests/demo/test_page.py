import pytest
from simcord.components import walk_components

from bot.demo import language
from bot.demo.simulation import demo


async def test_a_press_on_an_old_page_counts_unless_its_own_message_has_changed():
    async with demo() as page:
        tab = page._open_page()

        async def counts(seen, custom_id_ending):
            [(message, control)] = [
                (message, control)
                for message in seen["messages"].values()
                for control in walk_components(message["components"])
                if control.get("custom_id", "").endswith(custom_id_ending)
            ]
            press = {
                "protocol_version": 3,
                "sequence": tab.last_sequence + 1,
                "request_id": f"press {tab.last_sequence}",
                "generation": tab.generation,
                "bot_generation": seen["botGeneration"],
                "published_revision": seen["publishedRevision"],
                "kind": "click",
                "target_id": message["id"],
                "control_key": control["control_key"],
            }
            return not (await page._action(tab.id, press))["rejected"]

        menu = page._page_payload(tab)
        await page.refresh()
        assert await counts(menu, "demo-race")
        board = page._page_payload(tab)
        assert await counts(board, ":4")  # the middle of the pad
        assert not await counts(board, ":4")


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("nl-NL,nl;q=0.9, pt-PT;q=0.8,en;q=0.7", "pt_BR"),
        ("en-GB,pt", "en"),
        ("nl", "en"),
        ("", "en"),
    ],
)
def test_the_first_language_that_we_have_is_spoken(header, expected, monkeypatch):
    monkeypatch.setattr("words.catalogues.languages", lambda: ("en", "pt_BR"))
    assert language.preferred(header) == expected
