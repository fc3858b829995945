"""Fills a scratch folder with tables that are ready to play."""

from collections.abc import Sequence

import msgspec
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client

from campaigns.engine.creatures import Creature, Side
from campaigns.engine.procedure import Outcome
from campaigns.games.mothership.spacers import SAVES, STATS, Skill, Spacer, Weapon
from campaigns.models import Campaign
from campaigns.site.founding import found_campaign
from campaigns.table import access
from campaigns.table.actions.fights import fight
from campaigns.table.models import Line, Round, Step
from campaigns.table.seating import sit_down
from campaigns.table.state import TableState
from campaigns.tokens import new_id, new_token
from config.bench.tables import PLAYERS, TableKeys

# Enough that no fight ends while it is being measured.
HEALTH, WOUNDS = 200, 200


def seed(tables: int, events: int) -> list[TableKeys]:
    with transaction.atomic():
        first = User.objects.count()
        wardens = [User.objects.create_user(f"Warden {first + number}") for number in range(tables)]
        return [_table(warden, events) for warden in wardens]


def _table(warden: User, events: int) -> TableKeys:
    campaign = found_campaign(warden, "The long night", "mothership")
    _add_history(campaign, events)
    crew = [_spacer(f"Spacer {number + 1}", Side.PARTY) for number in range(PLAYERS)]
    return in_a_fight(campaign, "Ambush", crew, [_spacer("Hunter", Side.FOES) for _ in range(3)])


def in_a_fight(
    campaign: Campaign, name: str, party: Sequence[Creature], foes: Sequence[Creature]
) -> TableKeys:
    """Seats each of the party on a phone, and starts the fight."""
    state = TableState(campaign.id)
    state.step("The party meets", Outcome(state.board.put(*party)))
    devices = {member.id: new_token() for member in party}
    for character, cookie in devices.items():
        sit_down(state, access.digest(cookie), character)
    state.step(name, fight(state, state.board, name, foes))
    state.save()
    return TableKeys(
        campaign=campaign.id,
        join_token=campaign.join_token,
        warden=_signed_in(campaign.warden),
        players={character: {access.DEVICE_COOKIE: cookie} for character, cookie in devices.items()},
        foes=[foe.id for foe in state.board.all(Creature) if foe.side is Side.FOES],
    )


def _spacer(name: str, side: Side) -> Spacer:
    spacer = Spacer(
        id=new_id(),
        name=name,
        side=side,
        group="Hunters" if side is Side.FOES else "",
        max_health=HEALTH,
        max_wounds=WOUNDS,
        armor=3,
        weapons=(Weapon("Carbine", "2d10"), Weapon("Axe", "2d10", melee=True)),
        skills=(Skill("Firearms", 15),),
    )
    return msgspec.structs.replace(spacer, **dict.fromkeys((*STATS, *SAVES), 40))


def _signed_in(warden: User) -> dict[str, str]:
    """The cookies of a browser on which this Warden is signed in."""
    client = Client()
    client.force_login(warden)
    return {name: cookie.value for name, cookie in client.cookies.items()}


def _add_history(campaign: Campaign, events: int) -> None:
    """Past fights in the proportions of real ones: 20 lines and 3 steps a round, and 5 rounds a scene."""
    rounds = [f"past{number // 5}:{number % 5 + 1}" for number in range(events // 20)]
    Round.objects.bulk_create(Round(campaign=campaign, key=key, record="{}") for key in rounds)
    steps = Step.objects.bulk_create(
        Step(campaign=campaign, scene=key.partition(":")[0], round=key, label="Reveal", changes="[]")
        for key in rounds
        for _ in range(3)
    )
    text = "Spacer 1, Combat check: 72 against 40. Failed: +1 Stress."
    Line.objects.bulk_create(
        Line(
            campaign=campaign, step=step, scene=step.scene, to_warden=True, to_table=number % 5 > 0, text=text
        )
        for step in steps[::3]
        for number in range(20)
    )
