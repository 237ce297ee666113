"""What a preview says of its track, and what is said when there is none."""

from bot.catalogue.chat import facts
from bot.chat.post import Post, Upload
from bot.chat.text import plain
from bot.drivers.proving import GOOD_PARS
from bot.workshop.chat import texts
from bot.workshop.model import Draft
from tracks.text import odd_row
from tracks.trace import ROAD_LEFT_OUT, TraceError
from tracks.track import TrackError


def about(draft: Draft, *, advise: bool) -> list[str]:
    """Do not `advise` under a refusal, which may be of the very button that it would suggest."""
    track, par, _, narrow, road_left_out = draft.proof
    lines = [f"**{plain(track.name)}** · par {par}", facts(track)]
    if draft.version.typed and (warning := odd_row(draft.version.typed)):
        lines.append(f"⚠️ {warning!s} **Edit text** opens it again.")
    if road_left_out:
        lines.append(f"⚠️ {ROAD_LEFT_OUT!s}")
    if len(track.checkpoints) > 1:
        order = " → ".join(str(n + 1) for n in range(len(track.checkpoints)))
        lines.append(f"Cars take the checkpoints as numbered in the picture: {order}.")
    if narrow:
        which = "1 stretch is" if len(narrow) == 1 else f"{len(narrow)} stretches are"
        lines.append(f"{which} narrower than three squares, so passing is hard there.")
    if advise and par > GOOD_PARS[-1]:
        lines.append(
            "That is a long race, above all by post. **Smaller** shortens it, as far as its "
            "bends leave room for the road."
        )
    if draft.version.other:
        lines.append("Not what you drew? **Other reading** shows the other track that I saw in it.")
    if track.smooth and not draft.version.recipe:  # the direction of a drawing is a guess
        lines.append("-# Going the wrong way? **Reverse** turns it round.")
    if (recipe := draft.version.recipe) and not draft.version.edited:
        lines.append(
            f"-# `/track generate` makes this track again from seed {recipe.seed} · "
            f"{recipe.kind} · {recipe.length} · {recipe.twist} · hazards: {recipe.hazards}."
        )
    return lines


def fault(error: TrackError) -> Post:
    """Why no track came of it, with the faulty row and the picture that marks the place."""
    lines = [f"⚠️ {plain(str(error))}"]
    if error.figure:
        lines.append(texts.fixed_width(error.figure))
    seen = error.seen if isinstance(error, TraceError) else None
    return Post(
        "\n".join(lines), Upload("seen.png", seen, f"What I saw. {error}") if seen else None
    )
