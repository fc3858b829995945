"""Sets out the tables for `heavy_work`, in a process of its own. It prints their keys."""

import sys
from pathlib import Path

import msgspec

from config.bench.tables import TableKeys
from config.bootstrap import start_django

EVENTS = 55_000
CREATURES = 200
HP = 999  # more than the whole horde can take from the one hero whom it attacks


def seed(archive: Path) -> list[TableKeys]:
    """A table to tap at, a long campaign, whose archive it writes, and an old-school fight at the limit."""
    from campaigns.exports.archive.packing import pack_into
    from campaigns.models import Campaign
    from config.bench import seeding

    (steady,), (long,) = seeding.seed(1, 0), seeding.seed(1, EVENTS)
    with archive.open("wb") as file:
        pack_into(file, Campaign.objects.get(pk=long.campaign))
    return [steady, long, _great_fight()]


def _great_fight() -> TableKeys:
    from django.contrib.auth.models import User

    from campaigns.engine.creatures import Side
    from campaigns.engine.procedure import Outcome
    from campaigns.games.old_school.adventurers import Adventurer
    from campaigns.games.old_school.arms import Weapon
    from campaigns.site.founding import found_campaign
    from campaigns.table import access
    from campaigns.table.actions.fights import fight
    from campaigns.table.seating import sit_down
    from campaigns.table.state import TableState
    from campaigns.tokens import new_id, new_token
    from config.bench.seeding import signed_in
    from config.bench.tables import PLAYERS

    def creature(name: str, side: Side) -> Adventurer:
        club = Weapon(name="Club", damage="1d4")
        return Adventurer(id=new_id(), name=name, side=side, max_hp=HP, ac=12, morale=12, weapons=(club,))

    warden = User.objects.create_user("Warden of the horde")
    state = TableState(found_campaign(warden, "The horde", "dolmenwood").id)
    party = [creature(f"Hero {number + 1}", Side.PARTY) for number in range(PLAYERS)]
    state.step("The party meets", Outcome(state.board.put(*party)))
    devices = {member.id: new_token() for member in party}
    for character, cookie in devices.items():
        sit_down(state, access.digest(cookie), character)
    goblins = [creature("Goblin", Side.FOES) for _ in range(CREATURES - PLAYERS)]
    state.step("The horde", fight(state, state.board, "The horde", goblins))
    state.save()
    return TableKeys(
        campaign=state.campaign.id,
        join_token=state.campaign.join_token,
        warden=signed_in(warden),
        players={character: {access.DEVICE_COOKIE: cookie} for character, cookie in devices.items()},
        foes=[foe.id for foe in state.board.all(Adventurer) if foe.side is Side.FOES],
    )


if __name__ == "__main__":
    folder, archive = sys.argv[1:]
    start_django(folder)
    print(msgspec.json.encode(seed(Path(archive))).decode())
