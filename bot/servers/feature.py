from bot.chat.feature import ChatFeature
from bot.chat.reply import AFTER_COMMAND
from bot.servers import service, store
from bot.servers.chat import commands, language
from bot.servers.model import No
from words import say

FEATURE = ChatFeature(
    commands=[commands.server, commands.own_language],
    plugs=[AFTER_COMMAND.plug(language.offer)],
    refusals={No.BARRED: say("A moderator has barred you from racing here. Ask them about it.")},
    tables={"servers": "id", "bars": "server"},
    export=service.export,
    erase=lambda _, transaction, user: store.erase_user(transaction, user),
)
