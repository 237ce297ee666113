from bot.catalogue.service.listings import UNLISTED
from bot.chat.feature import ChatFeature
from bot.workshop import store
from bot.workshop.chat import browsing, commands
from bot.workshop.chat.refusals import REFUSALS
from bot.workshop.model import EXPIRY, NEW_TRACK
from bot.workshop.service import drafts

FEATURE = ChatFeature(
    commands=[commands.group],
    jobs={EXPIRY: drafts.expire},
    posts={NEW_TRACK: browsing.announce},
    plugs=[UNLISTED.plug((drafts.KEYS, drafts.track_of))],
    refusals=REFUSALS,
    tables={"drafts": "server"},
    export=drafts.export,
    erase=lambda _, transaction, user: store.erase_user(transaction, user),
)
