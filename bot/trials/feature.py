from bot.chat.feature import ChatFeature
from bot.driving.chat.help import FIRST_STEPS
from bot.driving.service import STILL_TO_DRIVE
from bot.races.chat.commands import OTHER_DRIVES
from bot.records.chat.leaderboard import OTHER_TABLES, OtherTable
from bot.records.chat.profile import MONTHS_WON, SECTIONS
from bot.servers.service import BOARDS_OUTDATED, DAILY_CHANGED
from bot.trials.chat import bulletin, buttons, challenge, daily, month, profile, reminders
from bot.trials.chat import share as share  # only for its actions
from bot.trials.chat.refusals import REFUSALS
from bot.trials.model.daily import BULLETIN, NEXT_TRACK, REMINDER, TURN
from bot.trials.model.month import MONTH_END, PODIUM
from bot.trials.model.trial import CHALLENGE_POST, CLOSE, RESULTS
from bot.trials.service import bulletins, challenges, months, people, trials
from bot.trials.store.months import won_by
from bot.trials.store.trials import still_to_drive

_TABLES = (
    "trials",
    "next_tracks",
    "bulletins",
    "months",
    "month_titles",
    "podiums_seen",
    "reminders",
)

FEATURE = ChatFeature(
    commands=[daily.command, challenge.set_challenge],
    jobs={
        CLOSE: trials.close,
        TURN: bulletins.turn,
        NEXT_TRACK: bulletins.make_next_track,
        MONTH_END: months.close,
    },
    posts={
        CHALLENGE_POST: challenge.show,
        RESULTS: challenge.post_results,
        BULLETIN: bulletin.post,
        PODIUM: month.announce,
        REMINDER: reminders.send,
    },
    listens={
        "raw_message_delete": challenge.message_deleted,
        "raw_bulk_message_delete": challenge.messages_deleted,
    },
    plugs=[
        BOARDS_OUTDATED.plug(challenges.redraw),
        DAILY_CHANGED.plug(bulletins.settings_changed),
        FIRST_STEPS.plug(buttons.school),
        STILL_TO_DRIVE.plug(still_to_drive),
        OTHER_TABLES.plug(OtherTable(month.month_button, month.month_post)),
        OTHER_DRIVES.plug(profile.unfinished_runs),
        SECTIONS.plug(profile.section),
        MONTHS_WON.plug(won_by),
    ],
    refusals=REFUSALS,
    rows={"trial_id": "trials"},
    tables=dict.fromkeys(_TABLES, "server"),
    export=people.export,
    erase=people.erase,
)
