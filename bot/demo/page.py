"""Our additions to simcord's page, which is a workbench for developers on a wide screen.

simcord has no public way to add a style or a script, so this reaches into its server. That is why
pyproject.toml holds it to one minor release.
"""

from importlib.resources import files

from aiohttp import web
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

# Each of ours is served on the end of one of simcord's.
ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}


class _Server(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if name := ADDITIONS.get(request.path):
            addition = files("bot.demo").joinpath(name).read_text(encoding="utf-8")
            response.text = f"{response.text}\n{addition}"
        return response


def adapt(preview: Preview) -> None:
    """Call this before the preview is entered."""
    preview._server = _Server(preview)
