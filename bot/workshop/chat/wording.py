"""What a preview says of its track, and what is said when there is none."""

from bot.catalogue.chat import facts
from bot.catalogue.model import Recipe
from bot.chat.post import Post, Upload
from bot.chat.text import plain
from bot.drivers.proving import GOOD_PARS
from bot.workshop.chat import texts
from bot.workshop.model import Draft
from tracks.generate import KINDS, Hazards, Length, Twist
from tracks.text import odd_row
from tracks.trace import ROAD_LEFT_OUT, TraceError
from tracks.track import TrackError
from words import Text, brief, dotted, lines, say, then

LENGTHS = {
    Length.SHORT: brief("Short"),
    Length.MEDIUM: brief("Medium"),
    Length.LONG: brief("Long"),
}
TWISTS = {
    Twist.GENTLE: brief("Gentle bends"),
    Twist.TWISTY: brief("Twisty"),
    Twist.WILD: brief("Wild bends"),
}
HAZARDS = {
    Hazards.NONE: brief("No hazards"),
    Hazards.OIL: brief("Oil"),
    Hazards.HILL: brief("Hill"),
    Hazards.BOTH: brief("Oil and a hill"),
}


def about(draft: Draft, *, advise: bool) -> Text:
    """Do not `advise` under a refusal, which may be of the very button that it would suggest."""
    proof, version, track = draft.proof, draft.version, draft.proof.track
    found = [dotted(f"**{plain(track.name)}**", brief("Par {par}", par=proof.par)), facts(track)]
    if version.typed and (warning := odd_row(version.typed)):
        found.append("⚠️ " + warning + " " + say("**Edit text** opens it again."))
    if proof.road_left_out:
        found.append("⚠️ " + ROAD_LEFT_OUT)
    if len(track.checkpoints) > 1:
        found.append(say("Cars take the checkpoints in the order of their numbers."))
    if proof.narrow:
        found.append(
            say(
                "The road is narrow in {n} place, so passing is hard there.",
                "The road is narrow in {n} places, so passing is hard there.",
                n=len(proof.narrow),
            )
        )
    if advise and proof.par > GOOD_PARS[-1]:
        found.append(say("That is a long race. **Smaller** may shorten it."))
    if version.other:
        found.append(say("Not what you drew? **Other reading** shows my second guess."))
    if track.smooth and not version.recipe:  # the direction of a drawing is a guess
        found.append("-# " + say("Going the wrong way? **Reverse** turns it round."))
    if version.recipe and not version.edited:
        found.append("-# " + _recipe(version.recipe))
    return lines(*found)


def _recipe(recipe: Recipe) -> Text:
    return dotted(
        brief("From seed {seed}", seed=recipe.seed),
        KINDS[recipe.kind].name,
        LENGTHS[recipe.length],
        TWISTS[recipe.twist],
        HAZARDS[recipe.hazards],
    )


def fault(error: TrackError) -> Post:
    """Why no track came of it, with the faulty row and the picture that marks the place."""
    figure = texts.fixed_width(error.figure) if error.figure else None
    seen = error.seen if isinstance(error, TraceError) else None
    upload = Upload("seen.png", seen, say("What I saw, with the problem marked.")) if seen else None
    return Post(lines("⚠️ " + then(error.message, plain), figure), upload)
