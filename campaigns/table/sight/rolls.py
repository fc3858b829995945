"""The dice that one viewer is asked for, and those that the Warden may amend."""

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.dice import Blank, Die
from campaigns.engine.events import Viewer
from campaigns.engine.pieces import Piece
from campaigns.engine.words import short
from campaigns.table.actions.amending import amendables, describe_roll
from campaigns.table.actions.revealing import answers_for, bounds, correctable
from campaigns.table.live import Live
from campaigns.table.sight.scene import running


class Entry(Struct, frozen=True):
    """A place to give a face or a number."""

    key: str
    label: str
    sides: int = 0  # none for a number from a sheet
    value: str = ""
    signed: bool = False  # an iPhone's number pad has no minus
    caption: str = ""  # in place of the label, beside its roller's name
    lowest: int = 1  # the first face to tap


def die_entry(live: Live, die: Die) -> Entry:
    which = f", die {die.nth + 1}" if die.nth else ""
    return Entry(
        die.key,
        f"{describe_roll(live, die)} (d{die.sides}{which})",
        die.sides,
        caption=f"Real d{die.sides}",
        lowest=0 if die.from_zero else 1,
    )


def blank_entry(live: Live, blank: Blank) -> Entry:
    label = f"What is {short(live.board.get(blank.who, Piece).name)}'s {blank.label}?"
    return Entry(blank.key, label, signed=bounds(blank)[0] < 0, caption=f"Their {blank.label}")


def wanted(live: Live, viewer: Viewer) -> object:
    if (moment := running(live)) is None:
        return None
    pending = moment.record.pending
    dice = [die_entry(live, die) for one in pending for die in one.wanted if answers_for(moment, viewer, die)]
    blanks = {
        blank.key: blank_entry(live, blank)
        for one in pending
        for blank in one.blanks
        if answers_for(moment, viewer, blank)
    }
    given = [
        replace(die_entry(live, die), value=str(die.shown(moment.record.faces[die.key])))
        for die in correctable(moment, viewer)
    ]
    if not (dice or blanks or given):
        return None
    return {"stage": moment.token, "dice": dice, "blanks": list(blanks.values()), "given": given}


def roller(live: Live, viewer: Viewer, argument: str = "") -> object:
    real = any(one in live.table.real_dice for one in viewer.characters)
    return {"characters": viewer.characters, "real_dice": real, "dice": live.system.dice}


def amendable(live: Live, viewer: Viewer, argument: str) -> object:
    if (moment := running(live)) is None:
        return {"stage": "", "rolls": {}}
    rolls: dict[str, dict[str, list[object]]] = {}
    for one in amendables(live, moment):
        roll = rolls.setdefault(describe_roll(live, one.roll), {"dice": [], "verdicts": []})
        if isinstance(one.roll, Die):
            roll["dice"].append(replace(die_entry(live, one.roll), key=one.field, value=one.value))
        else:
            roll["verdicts"].append((one.field, one.value, one.roll.choices))
    return {"stage": moment.token, "rolls": rolls}
