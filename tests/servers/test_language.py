import pytest

from bot.chat.commands import choices
from bot.servers.chat import commands
from tests.support import grand_prix as gp
from tests.support import trials
from tests.support.paddock import confirm, tables_holding
from tests.support.speaking import speaks
from tests.support.world import answer, controls, said
from words import brief, label, say

NOBODY_RATED = say("Nobody is on the leaderboard.")


@pytest.fixture
async def manager(world, translate, monkeypatch):
    translate(
        "de",
        {
            NOBODY_RATED: "Hier hat noch niemand eine Wertung.",
            brief("Same as my Discord"): "Wie mein Discord",
            brief("Fresh track"): "Neue Strecke",
            brief("Brand new, so nobody has raced it"): "Ganz neu",
            label("Race it"): "Fahren",
            label("My car"): "Mein Auto",
            label("Join"): "Mitfahren",
            label("Agree"): "Zustimmen",
            label("Drive"): "Losfahren",
            label("My heat"): "Mein Lauf",
        },
    )
    # The choices were listed when the bot was imported, before there was any German.
    offered = choices({"en": "English", "de": "Deutsch"})
    monkeypatch.setattr(commands.server._params["language"], "choices", offered)
    await world.restart()
    return world.member("Manager", manage_guild=True)


def offers(result):
    return [message for message in result.followups if "Would you like" in message.content]


async def test_anyone_can_choose_a_language_and_go_back_to_following_discord(world, manager):
    panel = answer(await world.slash(world.ann, "settings language"))
    await world.choose(world.ann, "Your language", "de", panel)
    assert "**Deutsch**" in panel.content
    assert [(it["label"], it["default"]) for it in controls(panel)[0]["options"]] == [
        ("Wie mein Discord", False),
        ("English", False),
        ("Deutsch", True),
    ]
    assert "niemand" in await said(world, world.ann, "leaderboard")
    assert "Nobody" in await said(world, world.bob, "leaderboard")
    await world.choose(world.ann, "Your language", "discord", panel)
    assert "Nobody" in await said(world, world.ann, "leaderboard")
    speaks(world, world.ann, "de")
    assert "niemand" in await said(world, world.ann, "leaderboard")


async def test_a_new_language_redraws_a_live_board_and_the_race_goes_on(world, manager):
    await world.start_race(world.ann, world.bob)
    await world.drive(world.ann, world.bob, moves=1)
    assert "Manage Server" in await said(world, world.ann, "settings server", language="de")
    result = await world.slash(manager, "settings server", language="de")
    assert "**Language:** Deutsch" in answer(result).content and not offers(result)
    [board] = [it for it in world.posts() if "Mein Auto" in str(controls(it))]
    assert not world.boards()  # none in English
    await world.press(*await world.to_move(world.ann, world.bob), board)
    assert (await world.heat()).the_race.played == 2


async def test_a_new_language_redraws_a_lobby(world, manager):
    await world.slash(world.ann, "race new")
    await world.slash(manager, "settings server", language="de")
    [lobby] = world.posts()
    await world.press(world.bob, "Mitfahren", lobby)
    assert (await world.heat()).names == ["Ann", "Bob"]


def buttons(world):
    return {label for post in world.posts() for label in trials.labels(post)}


async def test_a_new_language_redraws_a_vote_and_a_challenge(world, manager):
    await world.start_race(world.ann, world.bob, world.cat)
    await gp.confirm(world, world.bob, "race end")
    await trials.challenge(world, world.ann)
    assert "Agree" in buttons(world)
    await world.slash(manager, "settings server", language="de")
    assert "Zustimmen" in buttons(world)
    [challenge] = gp.saying(world, "challenges you")
    assert trials.labels(challenge) == ["Losfahren"]


async def test_a_new_language_redraws_the_list_of_heats(world, manager):
    await gp.start(world, *trials.crowd(world, 9))
    assert "My heat" in buttons(world)
    await world.slash(manager, "settings server", language="de")
    assert "Mein Lauf" in buttons(world) and "My heat" not in buttons(world)


async def test_a_manager_is_offered_their_language_once_after_an_answer(world, manager):
    assert not offers(await world.slash(manager, "privacy"))
    for who in manager, world.ann:
        speaks(world, who, "de")
    assert not offers(await world.slash(world.ann, "privacy"))
    form = await world.slash(manager, "track add")
    assert form.modal and not form.followups

    result = await world.slash(manager, "race new")
    [offer] = offers(result)
    assert offer.ephemeral and world.board()
    assert [it["label"] for it in controls(offer)] == ["Use Deutsch"]
    await world.restart()
    assert not offers(await world.slash(manager, "privacy"))
    await world.press(manager, "Use Deutsch", offer)
    assert await world.bot.chat.language_in(world.guild.id) == "de"


async def test_no_offer_of_a_language_that_we_lack_nor_on_the_heels_of_an_erasure(world, manager):
    speaks(world, manager, "it")
    assert not offers(await world.slash(manager, "privacy"))
    speaks(world, manager, "de")
    question = (await world.slash(manager, "privacy")).response
    for button in "Erase", "Erase my data":
        await world.press(manager, button, question)
    assert tables_holding(world, manager.id) == set()


async def test_a_suggestion_that_comes_back_as_its_german_label_is_found(world, manager):
    speaks(world, world.ann, "de")
    [choice] = await world.ann.autocomplete(world.channel, "track show", "track", "neue s")
    assert choice["name"] == "Neue Strecke: Ganz neu"
    await confirm(world, world.ann, "track show", "Fahren", track=choice["name"])
    assert (await world.heat()).names == ["Ann"]
