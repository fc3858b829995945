"""The folk-tale demo: five characters, and a fight ready for each procedure."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from campaigns.engine.creatures import Side
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome, Procedure
from campaigns.games.armour import equipped
from campaigns.games.gear import weight_of
from campaigns.games.gear_lines import read_gear
from campaigns.games.old_school.adventurers import ABILITIES, SAVES, Adventurer, Attack
from campaigns.games.old_school.arms import SHIELD, Weapon
from campaigns.party.rules.classes import AdventurerClasses
from campaigns.table.models import Plan
from campaigns.table.state import TableState
from campaigns.tokens import new_id
from combat.prep import bestiary
from combat.prep.fights import write_fight
from combat.rules.morale.procedure import MORALE
from combat.rules.old_school.armoury import armoury_of
from combat.rules.old_school.by_hand import BY_HAND
from combat.rules.old_school.stat_lines import read_weapon
from combat.rules.speed_dice.procedure import SPEED_DICE

KEY = "folk"
NAME = "The Miller's Debt"

_ARMOURY = replace(armoury_of(Board()), weapons=(Weapon("Shortbow", "1d6", missile=True, two_handed=True),))
_SAVES = {
    "Wren": (14, 12, 13, 14, 16),
    "Odo": (11, 14, 12, 15, 16),
    "Tansy": (12, 14, 13, 13, 15),
    "Brother Aldous": (12, 13, 15, 15, 12),
    "Sorrel": (15, 11, 14, 16, 11),
    "Goblin": (15, 16, 14, 15, 17),
    "Goblin chief": (13, 14, 12, 14, 16),
    "Weir-wife": (11, 13, 10, 15, 12),
    "Drowned carter": (10, 16, 12, 17, 15),
}


def _armed(name: str, *weapons: str, **sheet: Any) -> Adventurer:
    sheet |= zip(SAVES, _SAVES[name], strict=True)
    return Adventurer(
        id="", name=name, weapons=tuple(read_weapon(line, _ARMOURY) for line in weapons), **sheet
    )


def _character(name: str, who: str, hp: int, ac: int, *weapons: str, **sheet: Any) -> Adventurer:
    alignment, kindred, calling = who.split()
    return _armed(
        name, *weapons, alignment=alignment, kindred=kindred, calling=calling, max_hp=hp, ac=ac, **sheet
    )


def _foe(name: str, group: str, *weapons: str, **sheet: Any) -> Adventurer:
    return _armed(name, *weapons, side=Side.FOES, group=group, **sheet)


_PARTY = (
    _character("Wren", "Neutral human thief", 6, 13, "Shortsword", "Dagger", gear=260),
    _character(
        "Odo", "Lawful breggle knight", 10, 17, "Longsword", "Lance", shield=SHIELD, bonus=1, gear=560
    ),
    _character("Tansy", "Neutral mossling hunter", 8, 13, "Spear", "Shortbow", bonus=1, gear=300),
    _character("Brother Aldous", "Lawful human cleric", 7, 15, "Warhammer", shield=SHIELD, gear=520),
    _character("Sorrel", "Chaotic elf enchanter", 6, 12, "Staff", "Dagger", gear=140),
)
# Each one's ability scores, and gear.
_KIT = {
    "Wren": ((9, 13, 10, 14, 11, 12), "Leather armour, lock picks, torch x3"),
    "Odo": ((12, 8, 10, 9, 16, 12), "Plate mail, rations x4"),
    "Tansy": ((11, 10, 12, 13, 12, 7), "Leather armour, rope 50', rations x6"),
    "Brother Aldous": ((12, 11, 12, 9, 13, 14), "Chain mail, lantern, oil flask x2"),
    "Sorrel": ((9, 12, 9, 16, 10, 12), "Ball of string, candle x4"),
}
_GOBLIN = _foe("Goblin", "Goblins", "Club", max_hp=3, ac=13, hd=0, morale=7, xp=5)
_CHIEF = _foe(
    "Goblin chief", "Goblins", "Hand Axe", max_hp=9, ac=14, hd=2, bonus=1, morale=9, xp=20, leader=True
)
_WEIR_WIFE = _foe(
    "Weir-wife",
    "Weir-wife",
    attacks=(Attack("claw", "1d3", 2), Attack("bite", "1d6")),
    notes="She wants the millstone back, and lets go of anyone who promises it.",
    max_hp=16,
    ac=13,
    hd=3,
    bonus=2,
    morale=8,
    xp=50,
)
_DROWNED = _foe("Drowned carter", "The drowned", "Club", max_hp=5, ac=11, xp=10, mindless=True)


def fill(state: TableState) -> None:
    party = (replace(character, id=new_id()) for character in _PARTY)
    state.step("The party gathers", Outcome(state.board.put(*party, _ARMOURY)))
    bestiary.keep(state.campaign, (_GOBLIN, _CHIEF, _WEIR_WIFE, _DROWNED))
    goblins = [_CHIEF, *[_GOBLIN] * 8]
    _prepare(state, "Goblins at the ford", MORALE, goblins)
    _prepare(state, "Goblins in the mill", SPEED_DICE, goblins, cramped=True)
    _prepare(state, "The thing in the weir", BY_HAND, [_WEIR_WIFE, *[replace(_DROWNED, hidden=True)] * 2])


def outfit(state: TableState) -> None:
    """Gives the party scores, skills and gear. It follows the past sessions, whose sums are without them."""
    classes, party = AdventurerClasses(state.board, state.system.key), []
    for character in state.board.all(Adventurer):
        if character.name in _KIT:
            scores, lines = _KIT[character.name]
            calling, gear = classes.of(character), read_gear(lines, old_school=True)
            numbers: dict[str, Any] = dict(zip(ABILITIES, scores, strict=True))
            rest = max(0, character.gear - weight_of(gear))
            scored = replace(character, **numbers, rolls=calling.at(1).rolls if calling else (), gear=rest)
            party.append(replace(equipped(scored, gear), ac=character.ac))
    state.step("The party takes stock", Outcome(state.board.put(*party)))


def _prepare(
    state: TableState,
    name: str,
    procedure: Procedure[Any, Any],
    foes: Sequence[Adventurer],
    cramped: bool = False,
) -> None:
    Plan.objects.create(campaign=state.campaign, name=name, pieces=write_fight(procedure, foes, cramped))
