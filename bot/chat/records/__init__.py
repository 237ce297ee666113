from bot.chat.client import RacetrackClient


def install(client: RacetrackClient) -> None:
    pass
