from bot.chat.feature import ChatFeature
from bot.driving.chat.help import FIRST_STEPS
from bot.driving.service import STILL_TO_DRIVE
from bot.races.chat.commands import OTHER_DRIVES
from bot.records.chat.leaderboard import OTHER_TABLES, OtherTable
from bot.records.chat.profile import SECTIONS
from bot.servers.service import DAILY_CHANGED
from bot.trials.chat import challenge, daily, result, school, standings
from bot.trials.chat.refusals import REFUSALS
from bot.trials.chat.run import AFTER_RUN
from bot.trials.model.daily import BULLETIN, TURN
from bot.trials.model.trial import CHALLENGE_POST, CLOSE, RESULTS
from bot.trials.service import challenges, people, trials
from bot.trials.service import daily as days
from bot.trials.service.runs import RUN_FINISHED, RUN_STARTED, RUN_STRUCK
from bot.trials.store.trials import still_to_drive

FEATURE = ChatFeature(
    commands=[daily.command, challenge.set_challenge],
    jobs={CLOSE: trials.close, TURN: days.turn},
    posts={
        CHALLENGE_POST: challenge.show,
        RESULTS: challenge.post_results,
        BULLETIN: daily.post_bulletin,
    },
    listens={
        "raw_message_delete": challenge.message_deleted,
        "raw_bulk_message_delete": challenge.messages_deleted,
    },
    plugs=[
        AFTER_RUN.plug(result.after_run),
        AFTER_RUN.plug(daily.after_run),
        AFTER_RUN.plug(school.after_run),
        RUN_STARTED.plug(days.run_started),
        RUN_FINISHED.plug(challenges.run_changed),
        RUN_STRUCK.plug(challenges.run_changed),
        trials.TRIAL_EXTENDED.plug(challenges.extended),
        trials.TRIAL_CLOSED.plug(challenges.closed),
        DAILY_CHANGED.plug(days.settings_changed),
        FIRST_STEPS.plug(school.school_button),
        STILL_TO_DRIVE.plug(still_to_drive),
        OTHER_TABLES.plug(OtherTable(standings.month_button, standings.month_post)),
        OTHER_DRIVES.plug(standings.unfinished_lines),
        SECTIONS.plug(standings.profile_lines),
    ],
    refusals=REFUSALS,
    rows={"trial_id": "trials"},
    tables={"trials": "server", "bulletins": "server", "month_titles": "server"},
    export=people.export,
    erase=people.erase,
)
