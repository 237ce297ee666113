from bot.catalogue.chat import REFUSALS
from bot.catalogue.store import collection
from bot.chat.feature import ChatFeature

FEATURE = ChatFeature(
    refusals=REFUSALS,
    tables={"tracks": "server"},
    erase=lambda _, transaction, user: collection.erase_user(transaction, user),
)
