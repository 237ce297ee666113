from bot.ballots.chat import POLLS
from bot.chat.feature import ChatFeature
from bot.driving.service import RUNNING_ON
from bot.races import store
from bot.races.chat import commands, gateway, motions, notices, reactions, results
from bot.races.chat.board import inspection, keeper
from bot.races.chat.refusals import REFUSALS
from bot.races.model.heat import BOARD, CLOCKS, NOTICE, POLL, REPLAY, SWEEP
from bot.races.service import editing, outages, players
from bot.servers.service import BOARDS_OUTDATED

FEATURE = ChatFeature(
    commands=[commands.group],
    jobs={CLOCKS: editing.serve_clocks},
    posts={
        BOARD: keeper.catch_up,
        SWEEP: keeper.sweep,
        NOTICE: notices.serve,
        REPLAY: results.post_replay,
    },
    listens={
        "starting": gateway.warm_up,
        "online": gateway.online,
        "new_session": inspection.new_session,
        "guild_available": inspection.server_came_back,
        "guild_join": inspection.server_came_back,
        "raw_reaction_add": reactions.added,
        "raw_message_delete": gateway.message_deleted,
        "raw_bulk_message_delete": gateway.messages_deleted,
        "guild_channel_delete": gateway.channel_deleted,
        "raw_thread_delete": gateway.channel_deleted,
        "raw_thread_update": gateway.thread_changed,
        "guild_channel_update": gateway.access_changed,
        "guild_role_update": gateway.access_changed,
        "member_update": gateway.access_changed,
    },
    plugs=[
        POLLS.plug((POLL, motions.read_poll)),
        RUNNING_ON.plug(store.is_running_on),
        BOARDS_OUTDATED.plug(outages.repost_boards),
    ],
    refusals=REFUSALS,
    rows={"heat_id": "heats"},
    tables={"heats": "server"},
    export=players.export,
    withdraw=players.withdraw,
    erase=lambda _, transaction, user: store.erase_user(transaction, user),
)
