"""The tracer's cost on 12-megapixel photos, and the share of made-up drawings it gets right.

uv run python -m benchmarks.tracer cost
uv run python -m benchmarks.tracer share [--first SEED] [--seeds N]
"""

import multiprocessing
import re
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import typer
from PIL import Image

from tracks.trace import TraceError, trace

app = typer.Typer()


def _measure(picture: bytes) -> str:
    """In a fresh process, so loading OpenCV counts. Linux only, for the peak of memory."""
    clock, processor = time.perf_counter(), time.process_time()
    try:
        track = next(trace(picture)[0].tracks)
        outcome = f"{track.width}x{track.height}"
    except TraceError:
        outcome = "refused"
    clock, processor = time.perf_counter() - clock, time.process_time() - processor
    # getrusage would report the parent's peak, which a child inherits.
    peak = int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])
    return f"{outcome} | {clock:.2f} | {processor:.2f} | {peak / 1024:.0f}"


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
    torn.paste(image.getpixel((800, 300)), (700, 350, 900, 850))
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
