from bot.chat.feature import ChatFeature
from bot.servers import service, store
from bot.servers.chat import commands

FEATURE = ChatFeature(
    commands=[commands.server],
    tables={"servers": "id", "bars": "server"},
    export=service.export,
    erase=lambda _, transaction, user: store.erase_user(transaction, user),
)
