"""The first half of a round: opening hits, open intents and the checks."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby

from msgspec.structs import replace

from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.notation import Edge
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.prompts import Field, Option, Prompt
from campaigns.engine.refusal import Refused
from campaigns.engine.result_cards import ResultCard
from campaigns.engine.stories.deeds import Deed, Verb, noting, noting_first
from campaigns.engine.words import counted, percent, roll_call, short
from campaigns.games.mothership.checks import Grade, pass_chance, roll_check
from ships.rules.checks import after_ship_check
from ships.rules.encounter import ship_prompt, ships_by_fact, slip_key, target_field, vessel
from ships.rules.megadamage import OPENING, land_hits
from ships.rules.ship import Ship
from ships.rules.ship_combat import wording
from ships.rules.ship_combat.scene import CHOICE, INTENTS, Aim, Battle, Intent, Order
from ships.rules.ship_combat.stakes import DEALT, FACED, stakes_of
from ships.rules.ship_results import CROWD, IN_THE_SUM, on_one_card

INTENT = "intent"


def open_round(battle: Battle, board: Board, dice: Dice) -> Outcome:
    battle = battle.with_arrivals()
    heading = f"Round {battle.round}: every ship takes {counted(battle.round, 'hit')}."
    deeds = (
        Deed("round", number=battle.round),
        *(Deed("enter", vessel(ship)) for ship in battle.active(board)),
    )
    board, events, wrecks = land_hits(battle, board, dict.fromkeys(battle.ships, battle.round), dice, OPENING)
    battle = replace(battle, stage=INTENTS, granted=(), disputed=(), results=wrecks)
    events.insert(0, noting(Event(EVERYONE, heading, OPENING, "heading"), *deeds))
    return Outcome(board.put(battle), events, {"stakes": {ship.id: 0 for ship in battle.active(board)}})


def intent_prompt(battle: Battle, board: Board, ship: Ship) -> Prompt:
    # A fleet shares a form only while its ships' fields are equal, so nothing here may differ by ship.
    in_fleet = ship in battle.wardens_fleet(board)
    last = None if in_fleet else battle.aims.get(ship.id)
    others = battle.others(board, ship)
    fields = [
        Field(
            "intent",
            "What are we after?",
            options=tuple(Option(intent.value, label) for intent, label in wording.BUTTONS.items()),
            default=(last.intent.value,) if last else (),
            hint="We get it if they would rather give way than take the hits.",
        ),
        Field(
            "text", "What?", "text", when=("intent", Intent.OTHER.value), default=(last.text,) if last else ()
        ),
    ]
    if len(others) > 1:
        attack = target_field(battle, board, ship, "attack", "Attack")
        kept = tuple(other.id for other in others if last and other.id in last.targets)
        hint = _spread_hint(None if in_fleet else ship.combat)
        fields.append(replace(attack, kind="many", default=kept or attack.default, hint=hint, required=False))
    return replace(ship_prompt(battle, board, INTENT, ship, *fields), sealed=False)


def _spread_hint(combat: int | None) -> str:
    hint = (
        "Only a ship that we attack can give way, and to escape we need them all to. "
        "Attacking several puts the check at disadvantage"
    )
    if combat is None:
        return f"{hint}."
    single, several = pass_chance(combat), pass_chance(combat, Edge.DISADVANTAGE)
    return f"{hint}: {percent(several)} to pass, down from {percent(single)}."


def check_intent(battle: Battle, board: Board, ship: Ship, order: Order) -> None:
    others = [other.id for other in battle.others(board, ship)]
    if order.attack is None and len(others) > 1:
        raise Refused("Name the ships to attack.", "attack")
    # A fleet's shared slip may name this very ship. That is allowed here, and `aim_of` drops it.
    if any(target not in (*others, ship.id) for target in order.attack or ()):
        raise Refused("It can attack only other ships that are still in the fight.", "attack")


def aim_of(battle: Battle, board: Board, ship: Ship, order: Order) -> Aim:
    others = [other.id for other in battle.others(board, ship)]
    targets = others[:1] if order.attack is None else [other for other in others if other in order.attack]
    return Aim(order.intent, order.text, tuple(targets))


def describe_aim(board: Board, aim: Aim) -> str:
    return wording.declared(aim, roll_call(ship.name for ship in board.all(Ship) if ship.id in aim.targets))


def edge_of(aim: Aim) -> Edge:
    return Edge.DISADVANTAGE if len(aim.targets) > 1 else Edge.NONE


def make_checks(battle: Battle, board: Board, answers: Mapping[str, Order], dice: Dice) -> Outcome:
    active, aims = battle.active(board), {}
    checks: list[tuple[Ship, Grade, Sequence[Event]]] = []
    for ship in active:
        if (order := answers.get(slip_key(INTENT, ship))) is None:
            continue
        aims[ship.id] = aim = aim_of(battle, board, ship, order)
        if aim.targets:
            check = roll_check(
                dice, ship.id, "combat", dice.number(ship, "combat", "Combat"), edge=edge_of(aim)
            )
            aims[ship.id] = replace(aim, grade=check.grade)
            occasion = f"{battle.id}-{battle.round}"
            targets = [other for other in active if other.id in aim.targets]
            after = after_ship_check(
                board, ship, "Combat check", "combat", check, occasion, effect(ship, check.grade), targets
            )
            board = after.board
            checks.append((ship, check.grade, after.events))
    battle = replace(battle, stage=CHOICE, aims=aims, results=())
    stakes = {ship.id: stakes_of(battle, board, ship) for ship in active}
    sums = [
        Event(
            EVERYONE, f"{'Each of ' if several else ''}{names} faces {hits}.", "ships#stakes", card=IN_THE_SUM
        )
        for names, several, hits in ships_by_fact((ship, stakes[ship.id].sum) for ship in active)
    ]
    facts = {"stakes": {id: faced.hits() for id, faced in stakes.items()}}
    events = noting_first([*_check_events(battle.wardens_fleet(board), checks), *sums], *_deeds(active, aims))
    return Outcome(board.put(battle), events, facts)


def _deeds(ships: Sequence[Ship], aims: Mapping[str, Aim]) -> Iterator[Deed]:
    """What each ship is after, and then each critical check."""
    vessels = {ship.id: vessel(ship) for ship in ships}
    for id, aim in aims.items():
        yield from (
            Deed("aim", vessels[id], vessels[target], aim.text, aim.intent.value) for target in aim.targets
        )
    for id, aim in aims.items():
        if aim.grade in (Grade.CRITICAL_SUCCESS, Grade.CRITICAL_FAILURE):
            verb: Verb = "hit" if aim.grade.passed else "miss"
            yield Deed(verb, vessels[id], vessels[aim.targets[0]], how="critical")


def _check_events(
    fleet: Sequence[Ship], checks: Sequence[tuple[Ship, Grade, Sequence[Event]]]
) -> list[Event]:
    """The checks in their order, with a fleet's on one card."""
    events: list[Event] = []
    for in_fleet, run in groupby(checks, lambda check: check[0] in fleet):
        ships, grades, told = zip(*run, strict=True)
        if not in_fleet or len(ships) < CROWD:
            events += chain(*told)
            continue
        passes = sum(grade.passed for grade in grades)
        head = ResultCard(
            who=roll_call(ship.name for ship in ships),
            does="Combat checks",
            about=tuple(dict.fromkeys(id for first, *_ in told for id in first.card.about)),
            outcome=f"{passes} of {len(ships)} pass",
            mood="bad" if passes else "good",
        )
        # A failure shows on the ship's own hull, so only the dice that threaten someone are drawn.
        labels = (short(ship.name) if grade.passed else "" for ship, grade in zip(ships, grades, strict=True))
        events += on_one_card(head, list(zip(told, labels, strict=True)))
    return events


def effect(ship: Ship, grade: Grade) -> str:
    if grade.passed:
        return f"Each target faces {counted(DEALT[grade], 'hit')}."
    return f"{ship.name} faces {counted(FACED[grade], 'hit')}."
