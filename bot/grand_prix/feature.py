from bot.ballots.chat import POLLS
from bot.chat.feature import ChatFeature
from bot.grand_prix import store
from bot.grand_prix.chat import commands, steward
from bot.grand_prix.chat.races import picking, setup, votes
from bot.grand_prix.chat.refusals import REFUSALS
from bot.grand_prix.model.series import POLL, STEWARD
from bot.grand_prix.service import entries, flow, lobby, organising, titles
from bot.races.chat.rules_panel import SETTINGS
from bot.races.chat.series import RACE_NAMES, SERIES_VIEW
from bot.races.service.editing import HEAT_ENDED, RACE_STARTED
from bot.races.service.lobby import CHANNEL_CLAIMS
from bot.records.chat.profile import TITLES
from bot.servers.service import BOT_RETURNED
from bot.trials.service.runs import RUN_STARTED, RUN_STRUCK
from bot.workshop.chat.cards import TRACK_USES

FEATURE = ChatFeature(
    commands=[commands.group],
    posts={STEWARD: steward.serve},
    plugs=[
        RACE_STARTED.plug(lobby.enrol),
        HEAT_ENDED.plug(flow.race_ended),
        RUN_STARTED.plug(organising.run_started),
        RUN_STRUCK.plug(titles.run_struck),
        CHANNEL_CLAIMS.plug(entries.claim_channel),
        SERIES_VIEW.plug(setup.billing),
        RACE_NAMES.plug(setup.race_names),
        SETTINGS.plug(setup.panel),
        POLLS.plug((POLL, votes.read_poll)),
        TITLES.plug(store.titles),
        TRACK_USES.plug(picking.offer_to_pick),
        BOT_RETURNED.plug(flow.ask_again),
    ],
    refusals=REFUSALS,
    rows={"series_id": "series"},
    tables={"series": "server"},
    export=entries.export,
    withdraw=entries.withdraw_everywhere,
    erase=lambda _, transaction, user: store.erase_user(transaction, user),
)
