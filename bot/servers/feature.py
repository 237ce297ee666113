from bot.chat.ballots import TELLERS
from bot.chat.feature import ChatFeature
from bot.servers import service, store
from bot.servers.chat import commands, telling

FEATURE = ChatFeature(
    commands=[commands.server],
    plugs=[TELLERS.plug(telling.tell)],
    tables={"servers": "id", "bars": "server"},
    export=service.export,
    erase=store.erase_user,
)
