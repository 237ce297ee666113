"""/gp join, end and kick in a season."""

from bot.ballots import chat as ballots
from bot.chat.actions import action
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.chat.text import name, plain
from bot.grand_prix.chat.stakes import of_ending, title_change
from bot.grand_prix.chat.table import labels
from bot.grand_prix.model.series import Phase, Series, SeriesMotion
from bot.grand_prix.service import organising
from bot.grand_prix.service.entries import check_under_way
from bot.grand_prix.service.titles import without_entrant
from bot.trials.chat import buttons


async def join(reply: Reply, series: Series) -> None:
    check_under_way(series)
    if await organising.come_back(reply.service, series.id, reply.person):
        drive = [buttons.drive(series.open_trial)] if series.phase is Phase.OPEN else []
        await reply.say(Post("You are back in the Grand Prix.", rows=[drive]))
        return
    if series.phase is not Phase.OPEN:
        raise Objection("The next stage is about to open. Drive it, and you are in.")
    text = f"Drive stage {series.run + 1}, and you are in. Your first run counts."
    await reply.say(Post(text, rows=[[buttons.drive(series.open_trial)]]))


async def propose(reply: Reply, series: Series, motion: SeriesMotion, subject: int) -> None:
    await organising.check_order(reply.db, series, reply.person, motion, subject)
    if motion is SeriesMotion.REMOVE:
        text = (
            f"Really remove {plain(labels(series)[subject])} from the Grand Prix? "
            "They take no title and cannot rejoin. "
            f"{title_change(series, without_entrant(series, subject))}"
        )
    else:
        text = f"Really end the Grand Prix? The open stage will not count. {of_ending(series)}"
    await reply.say(ballots.question(text, confirm(series.id, motion, subject)))


@action("gp-order")
async def confirm(reply: Reply, series_id: int, motion: SeriesMotion, subject: int) -> None:
    series = await organising.order(reply.service, series_id, reply.person, motion, subject)
    who = name(reply.person.name)
    if motion is SeriesMotion.REMOVE:
        text = f"{who} removed {plain(labels(series)[subject])} from the Grand Prix."
    else:
        text = f"{who} ended the Grand Prix."
    await reply.update("Done.")
    await reply.publish(Post(text))
