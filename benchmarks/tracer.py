"""The tracer's cost on 12-megapixel photos, and the share of made-up drawings it gets right.

uv run python -m benchmarks.tracer cost
uv run python -m benchmarks.tracer memory
uv run python -m benchmarks.tracer share [--first SEED] [--seeds N]
"""

import io
import multiprocessing
import re
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import typer
from PIL import ExifTags, Image

from tracks.trace import TraceError, trace

app = typer.Typer()


def _peak_bytes() -> int:
    """Linux only. getrusage would report the parent's peak, which a child inherits."""
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def _measure(picture: bytes) -> str:
    """In a fresh process, so loading OpenCV counts."""
    clock, processor = time.perf_counter(), time.process_time()
    try:
        track = next(trace(picture)[0].tracks)
        outcome = f"{track.width}x{track.height}"
    except TraceError:
        outcome = "refused"
    clock, processor = time.perf_counter() - clock, time.process_time() - processor
    return f"{outcome} | {clock:.2f} | {processor:.2f} | {_peak_bytes() / 2**20:.0f}"


@app.command()
def cost() -> None:
    """Time and peak memory to the first candidate, or to the refusal."""
    from pillow_heif import register_heif_opener

    from tests.tracks.drawings.maker import as_phone_jpeg, encode, make

    def enlarged(image: Image.Image) -> Image.Image:
        grain = np.random.default_rng(0).integers(-2, 3, (3000, 4000, 1), np.int16)
        return Image.fromarray((image.resize((4000, 3000)) + grain).clip(0, 255).astype(np.uint8))

    register_heif_opener()
    image = make("outlines pencil squared", 3).image
    photo, torn = enlarged(image), image.copy()
    torn.paste(image.getpixel((800, 300)), (100, 50, 1500, 1150))
    pictures = {
        "JPEG": as_phone_jpeg(photo, 92),
        "JPEG, single line": as_phone_jpeg(enlarged(make("line pencil squared", 1).image), 92),
        "JPEG, no circuit": as_phone_jpeg(enlarged(torn), 92),
        "JPEG, progressive CMYK": encode(photo.convert("CMYK"), "JPEG", progressive=True),
        "PNG with alpha": encode(photo.convert("RGBA"), "PNG", compress_level=3),
        "WebP": encode(photo, "WEBP", quality=90, method=0),
        "HEIC": encode(photo, "HEIF", quality=55, enc_params={"preset": "ultrafast"}),
    }
    print("| Picture | MB | Result | Seconds | CPU seconds | Peak MB |\n" + "|---" * 6 + "|")
    for name, picture in pictures.items():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            figures = fresh.submit(_measure, picture).result()
        print(f"| {name} | {len(picture) / 2**20:.1f} | {figures} |", flush=True)


def _as_a_worker(picture: bytes) -> str:
    """All that the bot's worker does with a picture, in a fresh process."""
    from bot.workshop.service import work

    try:
        outcome = f"par {work.read(picture, '').proof.par}"
    except TraceError:
        outcome = "refused"
    return f"{outcome} | {_peak_bytes() / 1e6:.0f}"


_HEIC = {"quality": 40, "enc_params": {"preset": "ultrafast"}}
_ON_ITS_SIDE = Image.Exif()
_ON_ITS_SIDE[ExifTags.Base.Orientation] = 6
FILES: dict[str, tuple[str, str, dict[str, object]]] = {  # mode, format and how it is saved
    "JPEG": ("RGB", "JPEG", {}),
    "JPEG, progressive": ("RGB", "JPEG", {"progressive": True}),
    "JPEG, progressive CMYK": ("CMYK", "JPEG", {"progressive": True}),
    "PNG with alpha": ("RGBA", "PNG", {"compress_level": 3}),
    "PNG, 16-bit grey": ("I;16", "PNG", {"compress_level": 3}),
    "PNG, animated": ("RGBA", "PNG", {"compress_level": 1, "save_all": True, "disposal": 2}),
    "GIF": ("P", "GIF", {"transparency": 0}),
    "BMP": ("1", "BMP", {}),
    "WebP": ("RGB", "WEBP", {"method": 0}),
    "WebP, lossless": ("RGBA", "WEBP", {"method": 0, "quality": 0, "lossless": True}),
    "HEIC in tiles, as from a phone": (
        "RGB",
        "HEIF",
        _HEIC | {"tile_size": 512, "exif": _ON_ITS_SIDE},
    ),
    "HEIC, 4:4:4 with alpha": ("RGBA", "HEIF", _HEIC | {"chroma": 444}),
}


def largest(file: str, weight: int = 0) -> bytes:
    """A picture at its kind's pixel limit, padded out to so many bytes."""
    from tests.tracks.drawings.maker import encode, make
    from tracks.trace.decode import most_pixels

    mode, kind, options = FILES[file]

    def saved(image: Image.Image) -> bytes:
        more = [image.rotate(180)] if options.get("save_all") else []
        content: bytes = encode(image, kind, append_images=more, **options)
        spare = weight - len(content)  # as a box that a HEIC's reader skips
        return content + (spare.to_bytes(4) + b"free").ljust(spare, b"\0") if weight else content

    small = make("outlines paint plain", 3).image.convert(mode, dither=Image.Dither.NONE)
    if mode == "I;16":
        small = small.point(lambda value: value * 257)
    sample = saved(small)
    # Less a little, because the larger file leaves less room.
    pixels = 0.98 * most_pixels(Image.open(io.BytesIO(sample)), sample)
    side = int((pixels / 12) ** 0.5) // 2 * 2
    return saved(small.resize((4 * side, 3 * side), Image.Resampling.NEAREST))


@app.command()
def memory(only: str = "") -> None:
    """A worker's peak memory for the largest picture of each kind that is admitted."""
    print("| Picture | Megapixels | Result | Peak MB |\n" + "|---" * 4 + "|")
    for name in FILES:
        if only in name:
            picture = largest(name)
            width, height = Image.open(io.BytesIO(picture)).size
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
                figures = fresh.submit(_as_a_worker, picture).result()
            print(f"| {name} | {width * height / 1e6:.0f} | {figures} |", flush=True)


@app.command()
def share(first: int = 2000, seeds: int = 6) -> None:
    """Verdicts by kind of drawing. The tracer was tuned on seeds below 2000."""
    from tests.tracks.drawings.judge import verdict
    from tests.tracks.drawings.maker import KINDS, make

    def row(name: str, verdicts: list[str]) -> None:
        counts = Counter(verdicts)
        correct, refused = counts.pop("correct", 0), counts.pop("refused", 0)
        wrong = ", ".join(f"{count} {fault}" for fault, count in counts.items()) or 0
        print(f"| {name} | {correct} of {len(verdicts)} | {refused} | {wrong} |", flush=True)

    print("| Drawing | Correct | Refused | Wrong track |\n" + "|---" * 4 + "|")
    everything, eights = [], []
    for kind in KINDS:
        drawings = [make(kind, seed) for seed in range(first, first + seeds)]
        verdicts = [verdict(drawing) for drawing in drawings]
        row(kind.replace(" ", ", "), verdicts)
        everything += verdicts
        eights += [v for v, drawing in zip(verdicts, drawings, strict=True) if drawing.shape.eight]
    row("**All**", everything)
    row("Figures of eight among them", eights)


if __name__ == "__main__":
    app()
