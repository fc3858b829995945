"""Puts what was ticked in a preview into the campaign, leaving out or updating what is there already."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.creatures import Creature, Side
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed
from campaigns.games.mobs import rolled_hp
from campaigns.imports import plugins
from campaigns.imports.creatures import led, number_of
from campaigns.imports.leaders import leading
from campaigns.imports.plugins import IsDuplicate, Store
from campaigns.imports.previews import Line, Preview, mob_of, obstacle
from campaigns.imports.readers.entries import Entry, Kind
from campaigns.table.actions.fights import bring_foes
from campaigns.table.state import TableState

IN_THE_FIGHT = "in this fight"
_NAMES_SHOWN = 6


def in_this_fight(state: TableState) -> IsDuplicate:
    """A test of whether an entry is among the foes on the board. "Goblin" matches "Goblin 2"."""
    names = {foe.name for foe in state.board.all(Creature) if foe.side is Side.FOES}
    return plugins.has_name_among(names | {re.sub(r" [0-9]+$", "", name) for name in names})


@dataclass(frozen=True)
class Arrival:
    """How foes come into a fight, running or new."""

    hidden: bool = False
    procedure: str = ""


@dataclass
class Receipt:
    """What an import added and skipped, for the message to the Warden."""

    added: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    page: str = "console"  # where to see what was added
    page_args: tuple[str, ...] = ()

    def sift(self, lines: list[Line], is_duplicate: IsDuplicate, where: str, repeats: bool) -> list[Line]:
        """Returns the lines that are new, and records them and the rest in the receipt.

        Unless the store takes `repeats`, a second line with the same name is not new.
        """
        new, old, seen = list[Line](), list[Line](), set[str]()
        for line in lines:
            name = line.entry.name.casefold()
            exists = is_duplicate(line.entry)
            is_old = (exists and not line.again) if repeats else (exists or name in seen)
            (old if is_old else new).append(line)
            seen.add(name)
        if new:
            self.added.append(f"Now {where}: {_names(new)}.")
        if old:
            self.skipped.append(f"Already {where}, so not added again: {_names(old)}.")
        return new


def _names(lines: list[Line]) -> str:
    names = [line.entry.name for line in lines]
    more = len(names) - _NAMES_SHOWN
    return listed([*names[:_NAMES_SHOWN], f"{more:,} more"] if more > 1 else names)


def add_lines(state: TableState, preview: Preview, arrival: Arrival | None) -> Receipt:
    """Adds the preview's ticked lines. Foes join the fight if there is an `arrival`, or else their store."""
    chosen = [line for line in _ticked_lines(preview.lines) if not obstacle(state, line.entry)]
    if not chosen:
        raise Refused("Tick at least one thing to add.")
    receipt = Receipt()
    for kind in (Kind.CHARACTER, Kind.SHIP, Kind.ITEM, Kind.FOE):
        if not (of_kind := [line for line in chosen if line.entry.kind is kind]):
            continue
        store = plugins.store_for(state, kind, preview.source.plan_id)
        rest = _update(state, store, of_kind, receipt) if store else of_kind
        if kind is Kind.FOE and arrival:
            if new := receipt.sift(of_kind, in_this_fight(state), IN_THE_FIGHT, repeats=True):
                _bring_foes(state, new, arrival)
                receipt.page, receipt.page_args = "console", ()
        elif store is None:
            raise Refused("Foes can only be added to a fight.")
        elif new := receipt.sift(rest, store.duplicate_test(state), store.where, store.repeats):
            store.add(state, _entries(new))
            receipt.page, receipt.page_args = store.page, store.page_args
    return receipt


def _ticked_lines(lines: Sequence[Line]) -> list[Line]:
    """The ticked lines, with hp rolled and each chief in one group with their followers."""
    entries = [line.entry for line in lines]
    for index, line in enumerate(lines):
        if line.ticked and line.roll_hp and line.entry.hit_dice:
            each_hp = rolled_hp(line.entry.hit_dice, min(number_of(line.entry), limits.CREATURES))
            entries[index] = replace(entries[index], each_hp=each_hp, hp=each_hp[0], max_hp=None)
        if line.ticked and line.leads and line.may_lead is not None:
            entries[index] = chief = leading(entries[index], entries[line.may_lead])
            entries[line.may_lead] = replace(entries[line.may_lead], group=chief.group)
    return [replace(line, entry=entry) for line, entry in zip(lines, entries, strict=True) if line.ticked]


def _update(state: TableState, store: Store, lines: list[Line], receipt: Receipt) -> list[Line]:
    """Applies the lines that are marked as updates and change something. Returns the other lines."""
    is_duplicate, changed, rest = store.duplicate_test(state), list[Line](), list[Line]()
    for line in lines:
        updates = (
            line.update and not line.again and is_duplicate(line.entry) and store.changes(state, line.entry)
        )
        (changed if updates else rest).append(line)
    if changed and store.update:
        store.update(state, _entries(changed))
        receipt.added.append(f"Updated {store.where}: {_names(changed)}.")
        receipt.page, receipt.page_args = store.page, store.page_args
    return rest


def _entries(lines: list[Line]) -> list[Entry]:
    return [entry for line in lines for entry in (led(line.entry) if line.with_leader else [line.entry])]


def _bring_foes(state: TableState, lines: list[Line], arrival: Arrival) -> None:
    if (count := sum(number_of(line.entry) + line.with_leader for line in lines)) > limits.CREATURES:
        raise Refused(
            f"A scene holds at most {limits.CREATURES} creatures, and {count:,} are ticked."
            " Untick some, or keep them in the bestiary."
        )
    foes = (foe for entry in _entries(lines) for foe in mob_of(state, entry).members)
    bring_foes(state, [replace(foe, hidden=arrival.hidden) for foe in foes], arrival.procedure)
