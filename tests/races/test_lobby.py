import discord
from simcord.builders import ChannelHandle

from tests.support.world import DAY, RIGHT, answer, control, controls


async def test_a_lobby_needs_no_options_and_costs_one_request(world):
    before = len(world.env.http_requests)
    result = await world.slash(world.ann, "race new")
    lobby = world.board()
    if not result.deferred:  # a busy test machine may take over 1.5 s to solve the track
        assert len(world.env.http_requests) == before + 1
    labels = [c["label"] for c in controls(lobby) if "label" in c]
    assert labels[:6] == ["Join", "Leave", "Start", "Add computer", "Rules", "Start point"]
    for words in ("Ann (host)", "Crashes only cost time", "**Casual**", "about 4 days"):
        assert words in lobby.content
    assert (await lobby.attachments[0].read()).startswith(b"\x89PNG")


async def test_a_newcomers_own_lobby_forgives_crashes_unless_someone_chose_otherwise(world):
    async def crash_rule(host, **given):
        await world.slash(host, "race new", **given)
        rule = (await world.heat()).rules.crash
        await world.press(host, "Leave")
        return rule

    assert await crash_rule(world.ann) == "respawn"
    assert await crash_rule(world.ann, preset="Standard") == "eliminate"
    await world.start_race(world.ann)
    await world.press(world.ann, "Yes", answer(await world.slash(world.ann, "race end")))
    assert await crash_rule(world.ann) == "eliminate"
    await world.slash(world.member("Own", manage_guild=True), "settings server", preset="Standard")
    assert await crash_rule(world.bob) == "eliminate"


async def test_a_preset_alone_changes_the_hosts_own_lobby(world):
    await world.slash(world.ann, "race new")
    await world.slash(world.ann, "race new", preset="Live")
    assert (await world.heat()).turn_clock == 30 and "**Live**" in world.board().content


async def test_the_host_can_change_every_option(world):
    changes = {"crash": "respawn", "penalty": "4", "contact": "mover", "speed_cap": "3"}
    changes |= {"stopping": "true", "laps": "2", "order": "open", "clock": "0", "track": "eight"}
    await world.start_race(world.ann, rules=changes)
    heat = await world.heat()
    assert list(vars(heat.rules).values()) == ["respawn", 4, "mover", 3, True, 2, "open"]
    assert (heat.turn_clock, heat.track.checkpoints != ()) == (None, True)
    assert "time runs out" not in world.board().content


async def test_only_the_host_runs_the_lobby_and_the_role_passes_on(world):
    await world.slash(world.ann, "race new")
    await world.press(world.bob, "Join")
    for label in ("Start", "Add computer"):
        refusal = answer(await world.press(world.bob, label))
        assert refusal.ephemeral and "Only the host" in refusal.content
    assert not answer(await world.press(world.bob, "Rules")).components
    assert "already in" in answer(await world.press(world.bob, "Join")).content
    await world.press(world.ann, "Leave")
    assert "Bob (host)" in world.board().content
    await world.press(world.bob, "Leave")
    assert world.boards() == [] and await world.heat() is None


async def test_a_host_who_left_the_server_is_replaced(world):
    await world.slash(world.ann, "race new")
    await world.press(world.bob, "Join")
    world.guild.remove_member(world.ann)
    await world.press(world.bob, "Start")
    assert (await world.heat()).names == ["Bob"]
    assert "to move" in world.board().content


async def test_eight_cars_fill_a_lobby_and_a_person_replaces_a_computer(world):
    await world.slash(world.ann, "race new")
    for _ in range(7):
        await world.press(world.ann, "Add computer")
    assert "is full" in answer(await world.press(world.ann, "Add computer")).content
    await world.choose(world.ann, "Change a computer", "Axle champion")
    await world.press(world.bob, "Join")
    await world.choose(world.ann, "Change a computer", "Bolt")
    heat = await world.heat()
    assert heat.names == ["Ann", "Axle", "Cog", "Dash", "Ember", "Flint", "Bob"]
    assert [seat.level for seat in heat.seats[1:3]] == ["champion", "rookie"]


async def test_a_chosen_start_is_kept_and_the_rest_take_the_front_row(world):
    await world.slash(world.ann, "race new")
    await world.press(world.bob, "Join")
    track = (await world.heat()).track
    await world.pick_start(world.ann, "K")
    assert "starts at K" in world.board().content
    panel = answer(await world.press(world.bob, "Start point"))
    assert "K" not in [o["value"] for o in control(panel, "Choose where")["options"]]
    await world.press(world.ann, "Start")
    assert (await world.car(world.ann)).position == track.starts[10]
    assert (await world.car(world.bob)).position in track.front_row


async def test_a_race_too_long_is_refused_and_nothing_changes(world):
    await world.slash(world.ann, "race new", track="Mammoth", preset="Kids")
    panel = answer(await world.press(world.ann, "Rules"))
    await world.choose(world.ann, "What to change", "laps", panel)
    refusal = answer(await world.choose(world.ann, "Now:", "5", panel))
    assert "the limit is 250" in refusal.content
    assert (await world.heat()).rules.laps == 1


async def test_an_unknown_track_is_refused(world):
    refusal = answer(await world.slash(world.ann, "race new", track="'; DROP TABLE heats; --"))
    assert refusal.ephemeral and "/track list" in refusal.content
    assert await world.heat() is None


async def test_a_taken_channel_offers_a_thread_and_the_race_runs_there(world):
    await world.slash(world.ann, "race new")
    offer = answer(await world.slash(world.bob, "race new", track="sandwich"))
    assert "already has a race" in offer.content
    await world.press(world.bob, "Race in a thread", offer)
    [thread] = world.channel.threads
    await world.press(world.bob, "Start", world.board(thread))
    assert await world.drive(world.bob, channel=thread, moves=2, react=True) == 2
    assert (await world.car(world.bob, thread)).moves == 2
    assert "Ann (host)" in world.board().content


async def test_a_channel_full_of_talk_offers_a_thread_first(world):
    for _ in range(15):
        await world.cat.send(world.channel, "hello")
    offer = answer(await world.slash(world.ann, "race new"))
    assert control(offer, "Race in a thread") and world.boards() == []
    await world.press(world.ann, "Race here", offer)
    assert "Ann (host)" in world.board().content


async def test_a_race_in_a_forum_post(world):
    forum = world.guild.create_forum_channel("races")
    thread = world.env.backend.create_thread(forum.id, "Sunday", world.ann.id)
    post = ChannelHandle(world.env, world.guild, thread)
    await world.start_race(world.ann, channel=post)
    await world.press(world.ann, RIGHT, world.board(post))
    await world.ann.react(world.board(post), RIGHT)
    assert (await world.car(world.ann, post)).velocity == (2, 0)


async def test_a_missing_permission_is_named_before_the_race(world):
    await world.deny("attach_files", "add_reactions")
    refusal = answer(await world.slash(world.ann, "race new"))
    assert "**Attach Files** and **Add Reactions**" in refusal.content
    assert await world.heat() is None


async def test_a_forgotten_lobby_frees_its_channel(world):
    await world.slash(world.ann, "race new")
    await world.wait(DAY)
    await world.press(world.bob, "Join")
    await world.wait(DAY + 600)
    assert await world.heat()
    await world.wait(DAY)
    assert await world.heat() is None
    assert [m.content.count("nobody came back") for m in world.posts()] == [1, 0]
    assert "has joined" in world.posts()[1].content


async def test_a_late_tap_on_leave_does_not_retire_the_car(world):
    await world.slash(world.ann, "race new")
    await world.press(world.bob, "Join")
    lobby = world.board()
    await world.press(world.ann, "Start")
    [late] = await world.taps((world.bob, "Leave", lobby))
    assert "/race leave" in answer(late).content
    assert (await world.car(world.bob)).running


async def test_server_settings_need_manage_server_and_stay_in_their_server(world):
    refusal = answer(await world.slash(world.ann, "settings server", preset="Kids"))
    assert "Manage Server" in refusal.content
    await world.slash(world.member("Owner", manage_guild=True), "settings server", preset="Kids")
    await world.slash(world.ann, "race new")
    assert "**Kids**" in world.board().content
    other = world.env.create_guild("Other")
    channel = other.create_text_channel("racing")
    await world.slash(world.member("Dan", other), "race new", channel)
    assert "**Casual**" in world.board(channel).content


async def test_help_teaches_with_one_picture(world):
    lesson = answer(await world.slash(world.ann, "help"))
    assert lesson.ephemeral and "repeats its last move" in lesson.content
    assert [picture.filename for picture in lesson.attachments] == ["how-to-play.png"]


async def test_a_host_who_stays_away_for_a_day_passes_the_role_on(world):
    await world.slash(world.ann, "race new")
    await world.wait(DAY + 600)
    await world.press(world.bob, "Join")
    await world.wait(DAY - 600)
    assert "Ann (host)" in world.board().content
    await world.wait(1200)
    await world.press(world.bob, "Start")
    assert (await world.heat()).race


async def test_no_thread_is_offered_to_someone_who_may_not_open_one(world):
    no_threads = {world.bob: discord.PermissionOverwrite(create_public_threads=False)}
    channel = world.guild.create_text_channel("strict", overwrites=no_threads)
    await world.slash(world.ann, "race new", channel)
    assert not answer(await world.slash(world.bob, "race new", channel)).components
