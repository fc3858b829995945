"""The state of a combat, as one viewer may see it."""

from msgspec import Struct

from campaigns.engine.events import Viewer
from campaigns.engine.notation import Edge
from campaigns.engine.procedure import Play
from campaigns.engine.words import percent, roll_call
from campaigns.games.mothership.checks import Grade, grade_odds
from ships.rules.cards import Card, card
from ships.rules.encounter import slip_key
from ships.rules.ship import Ship
from ships.rules.ship_combat.intents import INTENT, aim_of, describe_aim, edge_of
from ships.rules.ship_combat.scene import CHOICE, DECIDED, GAVE_UP, INTENTS, OVER, Battle, Order
from ships.rules.ship_combat.stakes import DEALT, FACED, stakes_of
from ships.rules.ship_combat.wording import wanted


class Chance(Struct, frozen=True):
    grade: Grade
    percent: str
    effect: str


class Side(Struct, frozen=True):
    ship: Card
    aim: str = ""
    facing: int = 0
    why: str = ""  # the reason for `facing`
    odds: tuple[Chance, ...] = ()  # of the check that it is about to make
    edge: Edge = Edge.NONE


class BattleView(Struct, frozen=True):
    sides: tuple[Side, ...]
    phase: str
    looming: int  # the next round's opening hits
    doomed: str  # the ships that this viewer can tell those hits would destroy
    gave_up: str  # those whose giving up has ended the fight, which no reveal tells


def battle_view(play: Play[Battle, Order], phase: str, viewer: Viewer) -> BattleView:
    battle = play.scene
    sides = tuple(_side(play, phase, ship, viewer) for ship in battle.in_sight(play.board))
    looming = 0 if phase == OVER else battle.round + 1
    ships = (side.ship for side in sides if side.ship.state in ("", "arriving"))
    doomed = roll_call(ship.name for ship in ships if ship.hull and ship.hits + looming >= ship.hull)
    gave_up = (side.ship.name for side in sides if side.ship.state == GAVE_UP and phase in (DECIDED, OVER))
    return BattleView(sides, phase, looming, doomed, roll_call(gave_up))


def _effect(grade: Grade) -> str:
    return f"deals {DEALT[grade]}" if grade.passed else f"faces {FACED[grade]}"


def _side(play: Play[Battle, Order], phase: str, ship: Ship, viewer: Viewer) -> Side:
    battle, board = play.scene, play.board
    seen = card(board, ship, viewer)
    if seen.state:
        return Side(seen)
    if phase == CHOICE:
        stakes, aim = stakes_of(battle, board, ship), battle.aims.get(ship.id)
        if aim is None:
            words = ""
        elif len(battle.active(board)) == 2:  # the target goes without saying
            words = f"Intent: {wanted(aim)}"
        else:
            words = describe_aim(board, aim)
        return Side(seen, words, stakes.hits(), stakes.why)
    if phase != INTENTS or seen.combat is None:
        return Side(seen)
    order = play.answers.get(slip_key(INTENT, ship))
    edge = edge_of(aim_of(battle, board, ship, order)) if order else Edge.NONE
    odds = grade_odds(seen.combat, edge).items()
    return Side(
        seen,
        odds=tuple(Chance(grade, percent(float(chance)), _effect(grade)) for grade, chance in odds),
        edge=edge,
    )
