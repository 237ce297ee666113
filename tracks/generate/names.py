"""Names for generated tracks, such as Copper Heron Raceway."""

from random import Random

from tracks.track import Track

_LOOKS = (
    "Amber Autumn Blue Bright Copper Crimson Dusty Emerald Flying Frosty Golden Hidden Indigo "
    "Jade Little Lucky Midnight Misty Northern Old Rolling Rusty Scarlet Silver Sleepy Summer "
    "Sunny Thunder Velvet Windy"
)
_PLACES = (
    "Acorn Badger Bay Birch Canyon Cedar Comet Cove Creek Dune Falcon Fern Fox Harbour Hare "
    "Heron Island Juniper Kestrel Lagoon Lake Lantern Lynx Maple Meadow Mesa Mill Moon Orchard "
    "Otter Pine Quarry Raven Reef Ridge River Swallow Thistle Valley Willow"
)
_KINDS = "Circuit Loop Park Raceway Ring Run Speedway"
_SPRINTS = "Dash Pass Road Sprint Stage Trail"


def circuit_name(rng: Random) -> str:
    return " ".join(rng.choice(words.split()) for words in (_LOOKS, _PLACES, _KINDS))


def sprint_name(rng: Random) -> str:
    return " ".join(rng.choice(words.split()) for words in (_LOOKS, _PLACES, _SPRINTS))


def name_for(track: Track) -> str:
    """A name that comes from the picture, and so tells nobody anything about the seed."""
    return (circuit_name if track.line else sprint_name)(Random(track.digest))
