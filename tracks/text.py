"""Track files."""

import base64
import io

from PIL import Image

from tracks.geometry import Road
from tracks.track import Track, build_track


def read_track(text: str | bytes, name: str = "") -> Track:
    """A track from a file's content. `name` serves where the file gives none."""
    if isinstance(text, bytes):
        text = text.decode("utf-8-sig", errors="replace")
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    headers = {k.strip(): v.strip() for k, _, v in (x.partition(":") for x in lines if ":" in x)}
    rows = [line.upper().replace("V", "v") for line in lines if ":" not in line]
    road = None
    if "road" in headers:
        image = Image.open(io.BytesIO(base64.b32decode(headers["road"])))
        road = Road.from_image(image, image.height // len(rows))
    return build_track(rows, road, name=headers.get("name", name), author=headers.get("author", ""))


def write_track(track: Track) -> str:
    """The text that `read_track` reads back as the same track."""
    headers = {"name": track.name, "author": track.author}
    if track.smooth:
        png = io.BytesIO()
        track.road.image().convert("1").save(png, "PNG", optimize=True)
        headers["road"] = base64.b32encode(png.getvalue()).decode()
    head = "".join(f"{key}: {value}\n" for key, value in headers.items() if value)
    return head + "\n" * bool(head) + "".join(f"{row}\n" for row in track.rows)
