"""The words for each intent.

A slip spells out what it leads to, since the bare "damage" and "intent" are easily read the wrong way round.
"""

from collections.abc import Sequence

from msgspec import Struct

from campaigns.engine.words import roll_call
from ships.rules.ship_combat.scene import Aim, Intent


class Wording(Struct, frozen=True):
    button: str
    verb: str  # after "means to" or "let them"
    done: str
    does: str  # the verb of `done`
    did: str


_WORDINGS = {
    Intent.ESCAPE: Wording("Escape", "escape", "{ship} {does} away from {other}", "gets", "got"),
    Intent.BOARD: Wording("Board", "board {other}", "{ship} {does} {other}", "boards", "boarded"),
    Intent.DISABLE: Wording("Disable", "disable {other}", "{ship} {does} {other}", "disables", "disabled"),
    Intent.SURRENDER: Wording(
        "Force a surrender", "make {other} surrender", "{other} {does} to {ship}", "surrenders", "surrendered"
    ),
    Intent.DUMP: Wording(
        "Make them dump cargo",
        "make {other} dump cargo",
        "{other} {does} cargo for {ship}",
        "dumps",
        "dumped",
    ),
    Intent.OTHER: Wording("Something else", "have their way", "{other} {does} in to {ship}", "gives", "gave"),
}
BUTTONS = {intent: wording.button for intent, wording in _WORDINGS.items()}
OUTCOMES = {
    Intent.ESCAPE: "Escape",
    Intent.BOARD: "Boarded",
    Intent.DISABLE: "Disabled",
    Intent.SURRENDER: "Surrender",
    Intent.DUMP: "Cargo dumped",
    Intent.OTHER: "Granted",
}


def _quoted(aim: Aim) -> str:
    return f": “{aim.text}”" if aim.intent is Intent.OTHER and aim.text else ""


def verb(aim: Aim, other: str) -> str:
    return _WORDINGS[aim.intent].verb.format(other=other) + _quoted(aim)


def done(aim: Aim, ships: Sequence[str], others: Sequence[str], *, past: bool = False) -> str:
    words = _WORDINGS[aim.intent]
    doers = ships if words.done.startswith("{ship}") else others
    if past:
        does = words.did
    elif len(doers) > 1:
        does = words.does.removesuffix("s")
    else:
        does = words.does
    return words.done.format(ship=roll_call(ships), other=roll_call(others), does=does) + _quoted(aim)


def subject(aim: Aim, ships: Sequence[str], others: Sequence[str]) -> str:
    """The names that `done` opens with."""
    return roll_call(ships if _WORDINGS[aim.intent].done.startswith("{ship}") else others)


def wanted(aim: Aim) -> str:
    return aim.text if aim.intent is Intent.OTHER and aim.text else BUTTONS[aim.intent]


def declared(aim: Aim, targets: str) -> str:
    """What the open slip says."""
    attack = f"attacking {targets}" if targets else "holding fire"
    return f"{wanted(aim)}, {attack}"
