"""From the game's values to the plain scenes that `renderers` draws."""

from bot.scenes.previews import lobby_scene, track_scene
from bot.scenes.races import RECENT_ROUNDS, analysis_scene, board_scene, car_scene, replay_scene
from bot.scenes.runs import Drive, run_scene, runs_replay_scene

__all__ = [
    "RECENT_ROUNDS",
    "Drive",
    "analysis_scene",
    "board_scene",
    "car_scene",
    "lobby_scene",
    "replay_scene",
    "run_scene",
    "runs_replay_scene",
    "track_scene",
]
