from bot.ballots import chat
from bot.ballots.model import REVIEW, No
from bot.chat.feature import ChatFeature

FEATURE = ChatFeature(
    posts={REVIEW: chat.review}, tables={"ballots": "server"}, refusals={No.VOTE_OVER: chat.OVER}
)
