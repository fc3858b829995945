"""Plays a `ship_combat` scenario file."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.house_rules import read_house_rules
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.prompts import Prompt, Stage
from campaigns.engine.refusal import Refused
from campaigns.engine.scenario import (
    Actor,
    Count,
    Positive,
    Round,
    Scenario,
    Strict,
    cast_names,
    declarations,
    play_round,
    read,
    round_output,
    scripted_dice,
)
from campaigns.games.calls import Call, answer_call
from campaigns.games.mothership.scenario_conditions import Condition, with_conditions
from campaigns.games.mothership.spacers import MAX_STRESS, Spacer
from ships.rules.encounter import ship_of
from ships.rules.ship import USUAL_HULL, Ship
from ships.rules.ship_combat.ending import NEITHER
from ships.rules.ship_combat.procedure import GO_ON, BattlePlay, ShipCombat
from ships.rules.ship_combat.scene import Battle, Choice, Intent, Order
from ships.rules.ship_combat.wording import BUTTONS

SHIP_DICE = {"combat": range(100), "megadamage": range(1, 11)}
CREW_DICE = {"panic": range(1, 21)}
INTENTS = {words.lower(): intent for intent, button in BUTTONS.items() for words in (intent.value, button)}


class ShipOrCrew(Actor, frozen=True, kw_only=True):
    combat: Count | None = None
    hull: Positive | None = None
    hits: Count | None = None
    aboard: str | None = None
    stress: Annotated[int, Meta(ge=0, le=MAX_STRESS)] | None = None
    conditions: tuple[Condition, ...] | None = None


class BattleRound(Round, frozen=True, kw_only=True):
    number: Annotated[int, Meta(ge=1, le=1_000)] | None = None  # to start in the middle of a combat


class Declared(Strict, frozen=True, kw_only=True):
    intent: str = ""
    attack: tuple[str, ...] | None = None
    concede: tuple[str, ...] = ()


class _WithoutWarden(ShipCombat):
    """Ship combat that always fights on where the Warden would decide, since a file has no Warden."""

    def stage(self, play: BattlePlay) -> Stage:
        stage = super().stage(play)
        return replace(
            stage, buttons=tuple(button for button in stage.buttons if button.choice in ("", NEITHER, GO_ON))
        )


def run(raw: dict[str, Any]) -> dict[str, Any]:
    scenario = read(raw, Scenario[ShipOrCrew, BattleRound])
    cast_names(scenario.actors, limits.SHIPS + limits.CREATURES)
    ships = cast_names((actor for actor in scenario.actors if actor.aboard is None), limits.SHIPS)
    if len(ships) < 2:
        raise Refused("`actors` needs two ships for a combat.")
    rules = read_house_rules(scenario.house_rules, ShipCombat.settings)
    board = Board(
        _ship(actor, scenario.actors) if actor.aboard is None else _crew(actor, ships)
        for actor in scenario.actors
    )
    # No actor can have an empty name, so the scene takes no ship's place.
    board = board.put(Battle(id="", name="Combat", ships=tuple(ships), rules=rules))
    rounds, panicked = [], set()
    for round in scenario.rounds:
        outcome = _play(board, round)
        board = outcome.board
        panicked |= {event.data["who"] for event in outcome.events if event.kind == "panic"}
        rounds.append(round_output(outcome, stakes={}, granted=[], warden_rules=False))
    actors = {
        **{
            ship.id: {"hits": ship.hits, "destroyed": ship.destroyed, "damage": ship.damage}
            for ship in board.all(Ship)
        },
        **{
            member.id: {"stress": member.stress, "panicked": member.id in panicked}
            for member in board.all(Spacer)
        },
    }
    return {"actors": actors, "rounds": rounds}


def _ship(actor: ShipOrCrew, actors: list[ShipOrCrew]) -> Ship:
    if actor.combat is None:
        raise Refused(f"{actor.name} needs `combat` to be a ship, or `aboard` to be crew.")
    for key in ("stress", "conditions"):
        if getattr(actor, key) is not None:
            raise Refused(f"{actor.name}: a ship has no `{key}`.")
    crew = tuple(other.name for other in actors if other.aboard == actor.name)
    return Ship(
        id=actor.name,
        name=actor.name,
        combat=actor.combat,
        hull=actor.hull or USUAL_HULL,
        hits=actor.hits or 0,
        crew=crew,
    )


def _crew(actor: ShipOrCrew, ships: list[str]) -> Spacer:
    if actor.aboard not in ships:
        raise Refused(f"{actor.name} is `aboard` {actor.aboard}, which is not a ship.")
    for key in ("combat", "hull", "hits"):
        if getattr(actor, key) is not None:
            raise Refused(f"{actor.name}: a crew member has no `{key}`.")
    member = Spacer(id=actor.name, name=actor.name, stress=2 if actor.stress is None else actor.stress)
    return with_conditions(member, actor.conditions or ())


def _play(board: Board, round: BattleRound) -> Outcome:
    (battle,) = board.all(Battle)
    if round.number:
        board = board.put(battle := replace(battle, round=round.number - 1))
    ships, crew = list(battle.ships), [member.id for member in board.all(Spacer)]
    for key in round.dice:
        who, _, purpose = key.rpartition(" ")
        if purpose in (CREW_DICE if who in ships else SHIP_DICE):
            raise Refused(f'Unknown die "{key}". A ship rolls combat and megadamage, and its crew panic.')
    dice = scripted_dice(round, ships + crew, SHIP_DICE | CREW_DICE)
    orders = _orders(battle, board, declarations(round, Declared, ships))

    def answer(prompt: Prompt) -> Order | None:
        return orders.get(ship_of(board, prompt).id)

    outcome = play_round(_WithoutWarden(), board, dice, answer)
    after, events = outcome.board, list(outcome.events)
    for call in after.all(Call):
        answered = answer_call(after, call, dice, battle.rules)
        after = answered.board
        events += answered.events
    return Outcome(after, events, outcome.facts)


def _orders(battle: Battle, board: Board, declared: dict[str, Declared]) -> dict[str, Order]:
    """The declared orders, without ships that the opening hits will destroy.

    A file is written before those hits, so it may name such a ship.
    """
    surviving = [ship.id for ship in battle.active(board) if ship.hits + battle.round + 1 < ship.hull]
    orders = {name: _order(name, written, battle.ships, surviving) for name, written in declared.items()}
    for name, order in orders.items():
        if name not in surviving:
            continue
        for other in order.concede:
            if other not in orders or not _attacks(orders[other], name):
                raise Refused(f"{name} concedes to {other}, which does not attack it.")
    return orders


def _attacks(order: Order, target: str) -> bool:
    """An order that names no targets attacks the only other ship."""
    return order.attack is None or target in order.attack


def _order(name: str, declared: Declared, ships: tuple[str, ...], surviving: list[str]) -> Order:
    for other in (*(declared.attack or ()), *declared.concede):
        if other == name or other not in ships:
            raise Refused(f"{name} names {other}, which is not another ship.")
    return Order(
        intent=INTENTS.get(declared.intent.strip().lower(), Intent.OTHER),
        text=declared.intent,
        attack=declared.attack and tuple(other for other in declared.attack if other in surviving),
        choice=Choice.SOME,
        concede=tuple(other for other in declared.concede if other in surviving),
    )
