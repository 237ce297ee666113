from bot.chat.feature import ChatFeature
from bot.races.chat.past import RACE_MARKS
from bot.races.chat.series import RESULT_LINES
from bot.races.service.editing import HEAT_ENDED
from bot.races.service.players import RACE_FACTS
from bot.records.chat.leaderboard import leaderboard
from bot.records.chat.profile import profile
from bot.records.chat.results import marks, result_lines
from bot.records.model import RECOUNT
from bot.records.service import ratings
from bot.records.service.results import keep
from bot.records.store.ratings import erase_user
from bot.records.store.results import of_driver

FEATURE = ChatFeature(
    commands=[leaderboard, profile],
    jobs={RECOUNT: ratings.recount},
    plugs=[
        HEAT_ENDED.plug(keep),
        RACE_FACTS.plug(of_driver),
        RESULT_LINES.plug(result_lines),
        RACE_MARKS.plug(marks),
    ],
    tables={"ratings": "server", "recounts": "server"},
    export=ratings.export,
    erase=lambda _, transaction, user: erase_user(transaction, user),
)
