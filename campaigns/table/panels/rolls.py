"""The dice that one viewer is asked for, and those that the Warden may amend."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.dice import Blank, Die
from campaigns.engine.events import Viewer
from campaigns.engine.pieces import Piece
from campaigns.engine.words import short
from campaigns.table.actions.amending import amendables, describe_roll
from campaigns.table.actions.real_dice import answers_for, correctable, mob_of
from campaigns.table.panels.scene import running
from campaigns.table.recent_rolls import Recent, all_recent
from campaigns.table.records import seat_or_warden
from campaigns.table.state import TableState


class NumberInput(Struct, frozen=True):
    """An input for a real die's face, or for a number that a sheet lacks."""

    key: str
    label: str
    sides: int = 0  # 0 for a number from a sheet
    value: str = ""
    signed: bool = False  # an iPhone's number pad has no minus
    caption: str = ""  # in place of the label, beside its roller's name
    lowest: int = 1  # the first face to tap


def die_input(state: TableState, die: Die) -> NumberInput:
    which = f", die {die.nth + 1}" if die.nth else ""
    return NumberInput(
        die.key,
        f"{describe_roll(state, die)} (d{die.sides}{which})",
        die.sides,
        caption=f"Real d{die.sides}",
        lowest=0 if die.from_zero else 1,
    )


def blank_input(state: TableState, blank: Blank) -> NumberInput:
    label = f"What is {short(state.board.get(blank.who, Piece).name)}'s {blank.label}?"
    least, _ = state.system.creature.bounds(blank.field)
    return NumberInput(blank.key, label, signed=least < 0, caption=f"Their {blank.label}")


def one_for_each_mob(state: TableState, blanks: Iterable[Blank]) -> list[Blank]:
    """The first of each kind, since the answer is written on the sheets of its whole mob."""
    first: dict[tuple[str, str], Blank] = {}
    for blank in blanks:
        mob = mob_of(state, state.board.get(blank.who, Piece))
        first.setdefault((mob[0].id if mob else blank.who, blank.field), blank)
    return list(first.values())


def wanted(state: TableState, viewer: Viewer) -> object:
    if (current := running(state)) is None:
        return None
    dice = [die_input(state, die) for die in current.record.wanted if answers_for(current, viewer, die)]
    missing = (blank for blank in current.record.blanks if answers_for(current, viewer, blank))
    blanks = [blank_input(state, blank) for blank in one_for_each_mob(state, missing)]
    given = [
        replace(die_input(state, die), value=str(die.shown(current.record.faces[die.key])))
        for die in correctable(current, viewer)
    ]
    if not (dice or blanks or given):
        return None
    return {"stage": current.token, "dice": dice, "blanks": blanks, "given": given}


def roller(state: TableState, viewer: Viewer, argument: str = "") -> object:
    real = any(id in state.table.real_dice for id in viewer.characters)
    own = (roll for roll in state.once(all_recent) if roll.seat == seat_or_warden(viewer))
    recent = [_recent_view(state, viewer, roll) for roll in own]
    return {"characters": viewer.characters, "real_dice": real, "dice": state.system.dice, "recent": recent}


def _recent_view(state: TableState, viewer: Viewer, roll: Recent) -> object:
    """With real dice, rolling again opens the roll's dialog, where its faces are asked for."""
    may_roll = not roll.who or viewer.acts_for(roll.who)
    by_hand = may_roll and roll.who in state.table.real_dice
    return {
        "text": roll.text,
        "undone": roll.undone,
        "private": bool(roll.again.get("secret")),
        "command": "roll_sheet" if roll.who else "roll",
        "again": roll.again if may_roll else {},
        "opens": f"{roll.who}/{roll.again['check']}\t{roll.again.get('skill', '')}" if by_hand else "",
    }


def amend_dialog(state: TableState, viewer: Viewer, argument: str) -> object:
    if (current := running(state)) is None:
        return {"stage": "", "rolls": {}}
    rolls: dict[str, dict[str, list[object]]] = {}
    for amendable in amendables(state, current):
        roll = rolls.setdefault(describe_roll(state, amendable.roll), {"dice": [], "verdicts": []})
        if isinstance(amendable.roll, Die):
            roll["dice"].append(
                replace(die_input(state, amendable.roll), key=amendable.field, value=amendable.value)
            )
        else:
            roll["verdicts"].append((amendable.field, amendable.value, amendable.roll.choices))
    return {"stage": current.token, "rolls": rolls}
