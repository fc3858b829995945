"""The house rules of an old-school fight."""

from campaigns.engine.house_rules import Setting
from campaigns.games.old_school.adventurers import ARMOUR_CLASS

MORALE_MODE = Setting(
    "morale_mode",
    "Who rolls against morale",
    {
        "highest": "The party, once, against the boldest group",
        "groups": "The party, once, compared with each group",
        "players": "Each player, against the boldest group",
    },
    "old-school#morale-as-initiative",
)
MORALE_TIE = Setting(
    "morale_tie",
    "A roll that equals morale",
    {"foes": "The foes go first", "party": "The party goes first", "together": "Both sides share a turn"},
    "old-school#morale-as-initiative",
)
PERFECT_PARRY = Setting(
    "perfect_parry",
    "A perfect parry, on a foe of 3 HD or more",
    {"24": "Deals 24 damage", "3d8": "Deals 3d8 damage"},
    "old-school#parry",
)


def _action_die(key: str, title: str, usual: str, meaning: str = "") -> Setting:
    dice = {f"d{sides}": f"d{sides}" for sides in (4, 6, 8, 10, 12, 20)}
    return Setting(key, title, {usual: meaning or usual} | dice, "old-school#action-dice")


UNARMED_DIE = _action_die("unarmed_die", "The unarmed die", "d4")
ACTION_DIE = _action_die("action_die", "Speed of a move, an item or anything else", "d6")
SPELL_DIE = _action_die("spell_die", "Speed of a spell", "d8")
MISSILE_DIE = _action_die("missile_die", "Speed of a missile weapon", "damage", "Its damage die")

CASTING = Setting(
    "casting",
    "Casting a spell",
    {"slots": "Spends a slot of its rank", "roll": "Takes a roll to cast, and no slot"},
    "old-school#spells",
)


def _casting_number(key: str, title: str, usual: int, numbers: range) -> Setting:
    return Setting(key, title, {str(n): str(n) for n in (usual, *numbers)}, "old-school#roll-to-cast")


CASTING_NUMBER = _casting_number("casting_number", "A roll to cast must reach", 10, range(5, 17))
CASTING_PER_RANK = _casting_number("casting_per_rank", "Each rank of the spell raises that by", 1, range(4))
CASTING_FAILURE = Setting(
    "casting_failure",
    "After a failed roll to cast",
    {"lost": "The spell is lost until a night's rest", "kept": "It can be tried again"},
    "old-school#roll-to-cast",
)

ATTACKS = (ARMOUR_CLASS, UNARMED_DIE)
SPELLS = (CASTING, CASTING_NUMBER, CASTING_PER_RANK, CASTING_FAILURE)
SHARED = (*ATTACKS, *SPELLS)
MORALE = (MORALE_MODE, MORALE_TIE)
SPEED_DICE = (PERFECT_PARRY, ACTION_DIE, SPELL_DIE, MISSILE_DIE)
