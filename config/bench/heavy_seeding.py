"""Sets out the tables for `heavy_work`."""

from pathlib import Path

from django.contrib.auth.models import User

from campaigns.engine.creatures import Side
from campaigns.exports.archive.packing import pack_into
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import Weapon
from campaigns.models import Campaign
from campaigns.site.founding import found_campaign
from campaigns.tokens import new_id
from config.bench import seeding
from config.bench.tables import PLAYERS, TableKeys

EVENTS = 55_000
CREATURES = 200
HP = 999  # more than the whole horde can take from the one hero whom it attacks


def seed(archive: str) -> list[TableKeys]:
    """A table to tap at, a long campaign, whose archive it writes, and an old-school fight at the limit."""
    (steady,), (long,) = seeding.seed(1, 0), seeding.seed(1, EVENTS)
    with Path(archive).open("wb") as file:
        pack_into(file, Campaign.objects.get(pk=long.campaign))
    return [steady, long, _great_fight()]


def _great_fight() -> TableKeys:
    campaign = found_campaign(User.objects.create_user("Warden of the horde"), "The horde", "dolmenwood")
    party = [_creature(f"Hero {number + 1}", Side.PARTY) for number in range(PLAYERS)]
    goblins = [_creature("Goblin", Side.FOES) for _ in range(CREATURES - PLAYERS)]
    return seeding.in_a_fight(campaign, "The horde", party, goblins)


def _creature(name: str, side: Side) -> Adventurer:
    club = Weapon(name="Club", damage="1d4")
    return Adventurer(id=new_id(), name=name, side=side, max_hp=HP, ac=12, morale=12, weapons=(club,))
