"""Things that happen between Discord's acting on a request and the bot's hearing of it."""


def meanwhile(world, method, text, happen):
    """Await `happen` once, after the next channel request of this method that holds this text."""
    http = world.bot.http
    request = http.request

    async def intercepted(route, **given):
        answer = await request(route, **given)
        if route.method == method and text in str(given):
            http.request = request
            await happen()
        return answer

    http.request = intercepted


async def connection_lost():
    raise ConnectionResetError
