"""Every command, suggestion and form goes over the wire, to be held against Discord's rules."""

from importlib.resources import files

from bot.workshop.chat.preview import ask_name, save
from tests.wire.facts import look_up
from tests.wire.players import results
from tests.wire.scene import staged
from tests.wire.standin import until

TRACK = files("tracks.library").joinpath("oval.txt").read_bytes()
SUBCOMMAND, INTEGER, USER = 1, 4, 6


def leaves(commands, prefix=""):
    """Each command's full name, with its options."""
    for command in commands:
        options = command.get("options", [])
        if any(option["type"] == SUBCOMMAND for option in options):
            yield from leaves(options, f"{command['name']} ")
        else:
            yield prefix + command["name"], options


async def test_every_command_and_form(tmp_path):
    async with staged(tmp_path) as scene:
        discord, table = scene.discord, scene.table("gp new")
        ann, bob = table.users

        async def press(message, custom_id, *chosen):
            return await scene.said(discord.press(ann, message, custom_id, *chosen))

        async def submit(form, *typed):
            sent = discord.submit(form, *typed)
            await until(lambda: sent.replies and sent.replies[-1].components, "a form's answer")
            return sent.replies[-1]

        await scene.ask(table, "gp new", preset="Casual", track="Oval")
        lobby = await until(lambda: table.board)
        [panel] = (await press(lobby, lobby.control("rules:"))).replies
        await press(panel, panel.control("option:"), "points")
        await submit(await press(panel, panel.control("value:"), "own"), "7 3 1")
        points = "SELECT state ->> '$.state.points' FROM series"
        assert look_up(scene.bot, points) == [("[7,3,1]",)]

        form = await scene.ask(table, "track add")
        boxes = [label["component"]["type"] == 4 for label in form.fields]
        preview = await submit(form, *(None if box else ("mine.txt", TRACK) for box in boxes))
        await submit(await press(preview, preview.control(f"{ask_name.key}:")), "Wire Loop")
        await until(lambda: "Wire Loop" in preview.content)
        await press(preview, preview.control(f"{save.key}:"))

        await scene.finish(table)
        [result] = results(table.channel)
        await press(result, result.control("analyse:"))

        racing = await scene.race()
        await press(racing.board, racing.board.control("car:"))
        commands = dict(leaves(discord.commands))
        assert len(commands) > 30
        for name, options in commands.items():
            where = table if name.startswith(("gp", "race replay", "race export")) else racing
            needed = {o["name"]: sample(o, bob) for o in options if o.get("required")}
            await scene.ask(where, name, **needed)
            for option in (o["name"] for o in options if o.get("autocomplete")):
                typed = await scene.ask(where, name, typing=option, **needed | {option: ""})
                assert "choices" in typed.data
        assert "ERROR" not in scene.bot.log


def sample(option, user):
    if option.get("choices"):
        return option["choices"][0]["value"]
    if option["type"] == INTEGER:
        return option.get("min_value", 1)
    return user if option["type"] == USER else {"track": "Wire Loop"}.get(option["name"], user.name)
