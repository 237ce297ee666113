"""Buttons that a release posted stay in Discord, so the router must go on understanding them."""

import bot.app  # noqa: F401 - it brings every feature's controls
from bot.chat.actions import _ACTIONS

# One custom id of each shape that 1.0.0 could post.
POSTED = """
analyse:1 bar:1 cancel car:1 computer:1 crash:1:1:1:1:1 draft-another:1:1 draft-ask-name:1
draft-edit:1:1:reverse draft-edit:1:1:move_start draft-edit:1:1:bigger draft-edit:1:1:smaller
draft-edit:1:1:add_oil draft-edit:1:1:remove_oil draft-edit:1:1:add_hill
draft-edit:1:1:remove_hill draft-name:1 draft-race:1 draft-save:1:1 erase erase-now
gp-agree:1:end:1 gp-agree:1:remove:1 gp-agree:1:rerun:1 gp-agree:1:void:1 gp-here:x:Casual:1
gp-history:1 gp-join:1 gp-leave:1 gp-pick:1:x gp-points:1 gp-show gp-table:1:1
gp-thread:x:Casual:1 gp-track:1 gp-vote:1:end:1 gp-vote:1:remove:1 gp-vote:1:rerun:1
gp-vote:1:void:1 grid:1 here:x:Casual join:1 level:1 move:1:1:1:1 my-data option:1 plan:1:x:1
preset:1 ranks:1:x rematch:1 retire:1 rules:1 start:1 strike:1 strike-record:1:1 thread:x:Casual
track-add track-page:1 track-race:x track-remove:x unjoin:1 unplan:1:x:1 value:1:x vote:1:pause:1
vote:1:resume:1 vote:1:kick:1 vote:1:end:1
"""
# And those that 1.1.0 added.
POSTED += """
beat:1 called:1:1:1 daily:x daily-now daily-off draft-ask-paste:1 draft-ask-text:1 draft-other:1:1
draft-show:1 draft-text:1 draft-undo:1:1 drive:1:x gp-mine:1 gp-order:1:end:1 gp-page:1:1
gp-plan:x:daily:1:1:fresh:1 gp-race:1 gp-season:weekly:1:1:tour:1 lesson:1 mention-me:x month:1:1:x
nudge:1:invited:1 nudge:1:joined:1 nudge:1:changed:1 practise:1 run:1 run-again:1 run-analyse:1
run-crash:1:1:1 run-move:1:1:1 run-share:1 run-undo:1:1 school starts:1 strike-run:1 track-open:x:1
trial-page:1:1 trial-replay:1 trial-table:1
"""


def test_every_control_of_a_release_still_has_its_handler_and_arguments():
    for key, *arguments in (custom_id.split(":") for custom_id in POSTED.split()):
        typed = [kind(text) for kind, text in zip(_ACTIONS[key].types, arguments, strict=True)]
        assert list(map(str, typed)) == arguments
