"""/gp join, end and kick in a season."""

from bot.ballots import chat as ballots
from bot.chat.actions import action
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.chat.text import name
from bot.grand_prix.chat.races.votes import DONE
from bot.grand_prix.chat.stakes import of_ending, of_removal
from bot.grand_prix.chat.table import called
from bot.grand_prix.model.season import Season
from bot.grand_prix.model.series import Series, SeriesMotion
from bot.grand_prix.service.season import organising
from bot.grand_prix.service.season.flow import open_trial_of
from bot.trials.chat import buttons
from words import Text, joined, say


async def join(reply: Reply, series: Series[Season]) -> None:
    is_back = await organising.come_back(reply.service, series, reply.person)
    drive = [buttons.drive(trial)] if (trial := open_trial_of(series)) else []
    if is_back:
        await reply.say(Post(say("You are back in the Grand Prix."), rows=[drive]))
    elif drive:
        await reply.say(Post(say("Drive this stage, and you are in."), rows=[drive]))
    else:
        raise Objection(say("The next stage is about to open. Drive it, and you are in."))


async def propose(reply: Reply, series: Series[Season], motion: SeriesMotion, subject: int) -> None:
    await organising.check_order(reply.db, series, reply.person, motion, subject)
    text: Text
    if motion is SeriesMotion.REMOVE:
        text = of_removal(series, subject)
    else:
        asked = say("Really end the Grand Prix? The open stage will not count.")
        text = joined(" ", [asked, of_ending(series)])
    await reply.say(ballots.question(text, confirm(series.id, motion, subject)))


@action("gp-order")
async def confirm(reply: Reply, series_id: int, motion: SeriesMotion, subject: int) -> None:
    series = await organising.order(reply.service, series_id, reply.person, motion, subject)
    news = DONE[motion].fill(who=name(reply.person.name), n=1, name=called(series)[subject])
    await reply.update(say("Done."))
    await reply.publish(Post(news))
