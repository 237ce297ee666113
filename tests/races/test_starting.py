"""Getting a race going: who is told, who may start, and on which track."""

from tests.support import grand_prix as gp
from tests.support import workshop_kit
from tests.support.paddock import IN, add_dash, confirm, press_on, query
from tests.support.world import DAY, HOUR, MINUTE, answer, control


def saying(world, text, channel=None):
    return [post for post in world.posts(channel) if text in post.content]


def inviting(*people):
    return {"with": " and ".join(person.mention for person in people)}


async def test_an_absent_host_is_told_once_and_anyone_who_has_joined_can_start(world):
    await world.slash(world.ann, "race new")
    assert "Fewest moves wins" in world.board().content
    await world.wait(10 * HOUR)
    for label in "Join", "Leave", "Join":
        await world.press(world.bob, label)
        await world.wait(1)
    [note] = saying(world, "has joined")
    assert world.pings(world.ann) == 1
    assert "Only the host" in answer(await world.press(world.cat, "Start")).content
    await world.press(world.bob, "Start the race", note)
    assert "to move" in world.board().content


async def test_a_host_who_was_watching_is_told_only_if_they_then_press_nothing(world):
    await world.slash(world.ann, "race new")
    await world.press(world.bob, "Join")
    assert "you can start <t:" in answer(await world.press(world.bob, "Start")).content
    await world.wait(MINUTE)
    await world.press(world.ann, "Add computer")
    await world.wait(MINUTE)
    await world.press(world.cat, "Join")
    await world.wait(MINUTE + 30)
    assert world.pings(world.ann) == 0
    await world.wait(MINUTE)
    assert world.pings(world.ann) == 1


async def test_those_who_joined_hear_once_that_the_rules_or_clock_changed(world):
    await world.slash(world.ann, "race new", preset="Play-by-post")
    await world.press(world.bob, "Join")
    await world.wait(MINUTE)
    for preset in "Live", "Kids":  # the first changes only the clock
        await world.choose(world.ann, "Custom rules", preset)
        await world.wait(1)
        assert (world.pings(world.ann), world.pings(world.bob)) == (0, 1)
    [note] = saying(world, "changed after you joined")
    assert "Top speed 2" in answer(await world.press(world.bob, "See the rules", note)).content
    await world.choose(world.ann, "Custom rules", "Casual")
    await world.wait(1)
    assert world.pings(world.bob) == 2


async def test_an_invitation_is_one_ping_seats_nobody_and_cannot_pester(world):
    dan, eve, fay = map(world.member, ("Dan", "Eve", "Fay"))
    await world.slash(world.cat, "race notify", by="dm")
    await world.slash(dan, "race notify", by="silence")
    await confirm(
        world, world.member("Mod", manage_messages=True), "settings bar", "Bar them", player=eve
    )
    guests = inviting(world.bob, world.bob, world.cat, dan, eve, fay, world.bot.user)
    world.guild.remove_member(fay)
    assert "type @" in answer(await world.slash(world.ann, "race new", **{"with": "Bob"})).content

    invitations = []
    for _ in range(2):
        told = answer(await world.slash(world.ann, "race new", **guests)).content
        assert all(guest.mention in told for guest in (dan, eve, fay))
        assert (world.bob.mention in told) == bool(invitations)
        await world.wait(MINUTE)
        assert (await world.heat()).names == ["Ann"]
        invitations += [post.content for post in saying(world, "invited you")]
        await world.press(world.ann, "Leave")
    [invitation] = invitations
    assert invitation == f"{world.bob.mention} Ann invited you to a race."
    [private] = world.cat.user.dm_channel.history()
    assert "invited you" in private.content and world.pings(world.bob) == 1

    await world.wait(DAY)
    assert query(world, "SELECT * FROM notices") == []
    await world.slash(world.ann, "race new", **guests)
    await world.wait(1)
    await world.press(world.bob, "Count me in", saying(world, "invited you")[-1])
    assert (await world.heat()).names == ["Ann", "Bob"]


async def test_an_invitation_answers_and_goes_when_the_race_starts(world):
    await world.slash(world.ann, "race new", **inviting(world.bob))
    await world.wait(HOUR)
    [invitation] = saying(world, "invited you")
    assert "You are in" in answer(await world.press(world.bob, "Count me in", invitation)).content
    await world.wait(1)
    [note] = saying(world, "has joined")
    await world.press(world.bob, "Start")
    assert control(answer(await world.press(world.ann, "Start the race", note)), "Refresh")
    await world.wait(MINUTE)
    assert saying(world, "invited you") == saying(world, "has joined") == []


async def test_an_invitation_follows_its_lobby_into_a_thread(world):
    await world.start_race(world.cat)
    offer = answer(await world.slash(world.ann, "race new", **inviting(world.bob)))
    await world.press(world.ann, "Race in a thread", offer)
    await world.wait(1)
    [thread] = world.channel.threads
    assert len(saying(world, "Ann invited you", thread)) == world.pings(world.bob) == 1


async def test_a_rematch_invites_the_last_field(world):
    await add_dash(world, world.ann)
    await world.start_race(world.ann, world.bob, track="Dash")
    await press_on(world, {world.ann: IN[3], world.bob: IN[3]})
    await world.press(world.bob, "Rematch", world.result())
    await world.wait(1)
    assert (await world.heat()).names == ["Bob"]
    assert (world.pings(world.ann), world.pings(world.bob)) == (1, 0)


async def test_a_newcomer_gets_oval_and_then_tracks_not_lately_raced(world):
    offered = []
    for _ in range(3):
        await world.start_race(world.ann, track=None)
        offered.append((await world.heat()).track.name)
        await world.press(world.ann, "Yes", answer(await world.slash(world.ann, "race end")))
    await world.slash(world.bob, "race new")
    assert offered[0] == (await world.heat()).track.name == "Oval" and len(set(offered)) == 3


async def test_race_it_changes_the_track_of_the_hosts_own_lobby(world):
    await world.slash(world.ann, "gp new")
    await workshop_kit.save(world, world.ann)
    [card] = saying(world, "New track")
    assert control(card, "Race it")
    assert "already has" in answer(await world.press(world.bob, "Race it", card)).content
    assert "updated" in answer(await world.press(world.ann, "Race it", card)).content
    assert "🏁 Ring" in world.board().content
    assert (await gp.stored(world)).calendar[0].track_name == "Ring"


async def test_a_ballot_reaches_each_voter_as_they_chose(world):
    dan = world.member("Dan")
    await world.slash(world.bob, "race notify", by="dm")
    await world.slash(world.cat, "race notify", by="silence")
    await world.start_race(world.ann, world.bob, world.cat, dan)
    await world.slash(world.ann, "race pause")
    assert [world.pings(voter) for voter in (world.bob, world.cat, dan)] == [0, 0, 1]
    [private] = world.bob.user.dm_channel.history()
    assert "Your vote is wanted" in private.content
