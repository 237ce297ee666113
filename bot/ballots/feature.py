from bot.ballots import chat, service
from bot.ballots.model import REVIEW, No
from bot.chat.feature import ChatFeature
from bot.servers.service import BOARDS_OUTDATED

FEATURE = ChatFeature(
    posts={REVIEW: chat.review},
    plugs=[BOARDS_OUTDATED.plug(service.redraw)],
    tables={"ballots": "server"},
    refusals={No.VOTE_OVER: chat.OVER},
)
