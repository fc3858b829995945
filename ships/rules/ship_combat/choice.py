"""The second sealed slip: take the hits, or let the enemy have what they came for."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.prompts import Field, Option, Prompt
from campaigns.engine.refusal import Refused
from campaigns.engine.stories.deeds import Deed, noting_first
from campaigns.engine.words import counted, listed, roll_call
from ships.rules.encounter import ship_prompt, ships_by_fact, slip_key, vessel
from ships.rules.megadamage import land_hits
from ships.rules.ship import Ship
from ships.rules.ship_combat import wording
from ships.rules.ship_combat.ending import settle
from ships.rules.ship_combat.scene import CHOICE, Battle, Choice, Order
from ships.rules.ship_combat.stakes import Stakes, Threat, stakes_of

RULE = "ships#the-choice"


def choice_prompt(battle: Battle, board: Board, ship: Ship) -> Prompt | None:
    """The ship's sealed choice, or None if nobody attacks it."""
    stakes = stakes_of(battle, board, ship)
    if not stakes.threats:
        return None
    mates = _fleet_mates(battle, board, ship, stakes)
    shared = len(mates) > 1
    take_hits = _fleet_take_hits_option(mates) if shared else _take_hits_option(battle, ship, stakes.hits())
    options, fields = [take_hits, _give_way_option(battle, stakes)], []
    if len(stakes.threats) > 1:
        own = 0 if shared else stakes.hits() - sum(threat.hits for threat in stakes.threats)
        stays = f" {counted(own, 'hit')} will land unless we give way to all." if own else ""
        meaning = repr([(threat.attacker.id, stakes.hits([threat.attacker.id])) for threat in stakes.threats])
        options.append(
            Option(Choice.SOME.value, "Give way to some", f"Choose which.{stays}", meaning=meaning)
        )
        each = tuple(_attacker_option(battle, threat) for threat in stakes.threats)
        fields.append(Field("concede", "Give way to", "many", each, when=("choice", Choice.SOME.value)))
    choice = Field("choice", "Take the hits, or give way?", options=tuple(options), size="large")
    # Only a fleet is offered its last choice again: a crew's was made against other stakes.
    return replace(ship_prompt(battle, board, CHOICE, ship, choice, *fields), repeatable=shared)


def _fleet_mates(battle: Battle, board: Board, ship: Ship, stakes: Stakes) -> list[tuple[Ship, int]]:
    """Each ship of its fleet that has the same attackers, itself included, with the hits that it faces."""
    fleet = battle.wardens_fleet(board)
    if ship not in fleet:
        return []
    fleet_stakes = ((mate, stakes_of(battle, board, mate)) for mate in fleet)
    return [(mate, faced.hits()) for mate, faced in fleet_stakes if faced.attackers == stakes.attackers]


def _fleet_take_hits_option(mates: list[tuple[Ship, int]]) -> Option:
    hint = " ".join(f"{names}: {counted(hits, 'hit')}." for names, _, hits in ships_by_fact(mates))
    if doomed := roll_call(ship.name for ship, hits in mates if ship.hits + hits >= ship.hull):
        hint += f" This destroys {doomed}."
    meaning = repr([(ship.id, hits, ship.hull - ship.hits) for ship, hits in mates])
    return Option(Choice.DAMAGE.value, "Take the hits", hint, meaning=meaning)


def _taking(ship: Ship, hits: int) -> str:
    return f"Take {counted(hits, 'hit') if hits else 'no hits'} ({ship.hits + hits} of {ship.hull} in all)"


def _take_hits_option(battle: Battle, ship: Ship, hits: int) -> Option:
    after, looming = ship.hits + hits, battle.round + 1
    if after >= ship.hull:
        hint = "This destroys the ship."
    elif after + looming >= ship.hull:
        hint = f"They get nothing. But if they stand firm too, next round's {looming} hits destroy us."
    else:
        hint = f"They get nothing. Another round would open with {looming} more."
    return Option(Choice.DAMAGE.value, _taking(ship, hits), hint)


def _give_way_option(battle: Battle, stakes: Stakes) -> Option:
    if len(stakes.threats) == 1:
        label = f"Let them {wording.verb(battle.aims[stakes.attackers[0]], 'us')}"
        hint = "No hits. If they give way too, the Warden rules."
        return Option(Choice.INTENT.value, label, hint, meaning=repr(_demand(battle, stakes.threats[0])))
    lets = _letting(battle, stakes.threats)
    meaning = repr([_demand(battle, threat) for threat in stakes.threats])
    return Option(Choice.INTENT.value, "Give way to all", f"No hits. We let {lets}.", meaning=meaning)


def _attacker_option(battle: Battle, threat: Threat) -> Option:
    hint = f"It deals {counted(threat.hits, 'hit') if threat.hits else 'no hits'}"
    meaning = repr((_demand(battle, threat), threat.hits))
    return Option(threat.attacker.id, f"Let {_letting(battle, [threat])}", hint, meaning=meaning)


def _demand(battle: Battle, threat: Threat) -> tuple[str, str]:
    """What an attacker wants, for an option's `meaning`.

    It uses the id, so that renaming a ship does not ask for slips again.
    """
    return threat.attacker.id, wording.verb(battle.aims[threat.attacker.id], "us")


def _letting(battle: Battle, threats: Iterable[Threat]) -> str:
    verbs = ships_by_fact(
        (threat.attacker, wording.verb(battle.aims[threat.attacker.id], "us")) for threat in threats
    )
    return listed(f"{names} {verb}" for names, _, verb in verbs)


def check_choice(battle: Battle, board: Board, ship: Ship, order: Order) -> None:
    attackers = stakes_of(battle, board, ship).attackers
    if any(other not in attackers for other in order.concede):
        raise Refused("It can concede only to a ship that attacks it.", "concede")


def conceded(stakes: Stakes, order: Order | None) -> tuple[str, ...]:
    """The ids of the attackers that the ship gives way to. With no slip, there are none."""
    if order is None or order.choice is Choice.DAMAGE:
        return ()
    return tuple(
        attacker
        for attacker in stakes.attackers
        if order.choice is Choice.INTENT or attacker in order.concede
    )


def describe_choice(battle: Battle, board: Board, ship: Ship, order: Order | None) -> str:
    stakes = stakes_of(battle, board, ship)
    given = conceded(stakes, order)
    lets = _letting(battle, (threat for threat in stakes.threats if threat.attacker.id in given))
    hits = counted(stakes.hits(given), "hit")
    if not given:
        return f"Take {hits}" if stakes.hits() else "Stand firm"
    return f"Let {lets}" + (f", and take {hits}" if stakes.hits(given) else "")


def resolve_choices(battle: Battle, board: Board, answers: Mapping[str, Order], dice: Dice) -> Outcome:
    active = battle.active(board)
    stakes = {ship.id: stakes_of(battle, board, ship) for ship in active}
    given = {ship.id: conceded(stakes[ship.id], answers.get(slip_key(CHOICE, ship))) for ship in active}
    hits = {id: stakes[id].hits(given[id]) for id in stakes}
    board, events, wrecks = land_hits(battle, board, hits, dice, RULE)
    silent = (ship for ship in active if stakes[ship.id].threats and slip_key(CHOICE, ship) not in answers)
    if names := roll_call(ship.name for ship in silent):
        events.insert(0, Event(EVERYONE, f"No slip from {names}, so nothing is given up.", RULE))

    alive, order = [ship.id for ship in battle.active(board)], list(given)
    offered = [(ship, other) for ship in order for other in order if ship in given[other]]
    mutual = [(ship, other) for ship, other in offered if (other, ship) in offered]
    granted = tuple(pair for pair in offered if pair not in mutual and pair[0] in alive)
    battle = replace(
        battle,
        granted=granted,
        disputed=tuple((ship, other) for ship, other in mutual if order.index(ship) < order.index(other)),
        results=wrecks,
    )
    settled = settle(battle, board, granted)
    refusals = (
        Deed("refuse", vessel(ship), vessel(threat.attacker))
        for ship in active
        for threat in stakes[ship.id].threats
        if not given[ship.id]
    )
    told = noting_first([*events, *settled.events], *refusals)
    return Outcome(settled.board, told, {"granted": granted, "warden_rules": bool(mutual)})
