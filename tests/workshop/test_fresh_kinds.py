from bot.catalogue.service import listings
from bot.drivers.choosing import generated
from tests.support.world import answer
from tracks.generate import Kind, Spec


async def test_a_kind_can_be_generated_and_another_keeps_to_it(world):
    preview = answer(await world.slash(world.ann, "track generate", kind="town", seed=7))
    assert generated(7, Spec(), Kind.TOWN).track.name in preview.content
    await world.press(world.ann, "Another", preview)
    assert "town" in preview.content.lower()


async def test_a_fresh_track_is_of_any_kind_that_suits_a_race(world):
    service, server = world.bot.service, world.guild.id
    keys = [await listings.key_of(service, server, "fresh") for _ in range(60)]
    assert {key.split("-")[1] for key in keys} == set(Kind) - {Kind.TOWN}

    await world.slash(world.ann, "race new", track="fresh-slalom-7")
    assert (await world.heat()).track == generated(7, Spec(), Kind.SLALOM).track
    circuit = await listings.find(service, server, "fresh-42", world.bob.id)
    assert circuit.name == "Thunder Otter Run"
