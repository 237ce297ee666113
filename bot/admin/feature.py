from bot.admin.chat import moderation, presence, privacy
from bot.admin.chat.refusals import REFUSALS
from bot.admin.model import PURGE, TIDY
from bot.admin.service import leftovers, removals
from bot.admin.service.privacy import export, honour_erasures
from bot.chat.feature import BEFORE_SERVING, HOLDS, ChatFeature

FEATURE = ChatFeature(
    commands=[moderation.bar, moderation.unbar, moderation.strike, privacy.privacy],
    jobs={TIDY: leftovers.tidy},
    posts={PURGE: presence.purge},
    listens={
        "ready": presence.roll_call,
        "guild_join": presence.joined,
        "guild_available": presence.joined,
        "guild_remove": presence.left,
    },
    plugs=[BEFORE_SERVING.plug(honour_erasures), HOLDS.plug(removals.is_held)],
    refusals=REFUSALS,
    export=export,
)
