from bot.ballots.chat import POLLS
from bot.chat.feature import ChatFeature
from bot.grand_prix.chat import commands
from bot.grand_prix.chat.carrying_on import carry_on
from bot.grand_prix.chat.format import FORMATS
from bot.grand_prix.chat.races import naming, picking, setup, votes
from bot.grand_prix.chat.races.format import RacesFormat
from bot.grand_prix.chat.refusals import REFUSALS
from bot.grand_prix.chat.season.format import SeasonFormat
from bot.grand_prix.model.races import Races
from bot.grand_prix.model.season import Season
from bot.grand_prix.model.series import CARRY_ON, POLL
from bot.grand_prix.service import editing, entries, titles
from bot.grand_prix.service.races import flow, heats, joining, lobby
from bot.grand_prix.service.season import flow as season_flow
from bot.grand_prix.service.season import organising
from bot.races.chat.rules_panel import SETTINGS
from bot.races.chat.series import RACE_NAMES, SERIES_VIEW
from bot.races.service.editing import HANDED_OVER, HEAT_ENDED, RACE_STARTED
from bot.races.service.lobby import CHANNEL_CLAIMS, TAKES_START
from bot.races.service.outages import KEEPS_HEAT
from bot.records.chat.profile import TITLES
from bot.servers.service import BOARDS_OUTDATED, BOT_RETURNED
from bot.trials.service.runs import RUN_STARTED, RUN_STRUCK
from bot.trials.service.trials import ROUND_CLOSE_UP, TRIAL_CLOSED, TRIAL_EXTENDED
from bot.workshop.chat.cards import TRACK_USES

FORMATS.update({Races: RacesFormat, Season: SeasonFormat})

FEATURE = ChatFeature(
    commands=[commands.group],
    posts={CARRY_ON: carry_on},
    listens={"online": lambda chat: heats.give_time_back(chat.service)},
    plugs=[
        TAKES_START.plug(lobby.takes_start),
        RACE_STARTED.plug(lobby.enrol),
        HANDED_OVER.plug(lobby.enrol),
        HEAT_ENDED.plug(heats.heat_ended),
        KEEPS_HEAT.plug(heats.keeps_heat),
        CHANNEL_CLAIMS.plug(joining.claim_channel),
        SERIES_VIEW.plug(setup.series_view),
        RACE_NAMES.plug(naming.race_names),
        SETTINGS.plug(setup.panel),
        POLLS.plug((POLL, votes.read_poll)),
        TRACK_USES.plug(picking.offer_to_pick),
        BOARDS_OUTDATED.plug(editing.wake_all),
        BOT_RETURNED.plug(flow.ask_again),
        RUN_STARTED.plug(organising.run_started),
        RUN_STRUCK.plug(titles.run_struck),
        TRIAL_CLOSED.plug(season_flow.trial_changed),
        TRIAL_EXTENDED.plug(season_flow.trial_changed),
        ROUND_CLOSE_UP.plug(season_flow.round_close_up),
        TITLES.plug(entries.titles),
    ],
    refusals=REFUSALS,
    rows={"series_id": "series"},
    tables={"series": "server"},
    export=entries.export,
    withdraw=entries.withdraw_everywhere,
    erase=entries.erase,
)
