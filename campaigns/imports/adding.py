"""Puts what was ticked in a preview into the campaign, leaving out or updating what is there already."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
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
from campaigns.imports.plugins import IsDuplicate, Save, Store
from campaigns.imports.previews import Line, Preview, mob_of, obstacle
from campaigns.imports.readers.entries import Entry, Kind
from campaigns.table.actions.fights import bring_foes
from campaigns.table.long_work import short_transaction
from campaigns.table.state import TableState

IN_THE_FIGHT = "in this fight"
_NAMES_SHOWN = 6
_WEIGHT_OF_AN_ENTRY = 20  # in creatures
_WEIGHT_OF_A_PART = 1_500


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

    def new_among(
        self, lines: list[Line], is_duplicate: IsDuplicate, where: str, repeats: bool
    ) -> list[Line]:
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


def chosen_lines(state: TableState, preview: Preview) -> list[Line]:
    if not (chosen := [line for line in _ticked_lines(preview.lines) if not obstacle(state, line.entry)]):
        raise Refused("Tick at least one thing to add.")
    return chosen


def keep_in_parts(state: TableState, lines: list[Line], plan_id: str, receipt: Receipt) -> list[Line]:
    """Saves a long list of foes, if their store takes parts, and returns the lines that are left.

    Call it without the table's lock. If it is cut off, the same preview adds the rest.
    """
    foes = [line for line in lines if line.entry.kind is Kind.FOE]
    store = plugins.store_for(state, Kind.FOE, plan_id)
    if not (store and store.in_parts and len(list(_parts([line.entry for line in foes]))) > 1):
        return lines

    def in_parts(save: Save) -> Save:
        def save_each(state: TableState, entries: Sequence[Entry]) -> None:
            for part in _parts(entries):
                with short_transaction():
                    save(TableState(state.campaign.id, lock=True), part)

        return save_each

    store = dataclasses.replace(
        store, add=in_parts(store.add), update=store.update and in_parts(store.update)
    )
    _keep(state, store, _update(state, store, foes, receipt), receipt)
    return [line for line in lines if line.entry.kind is not Kind.FOE]


def _parts(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    """The entries in runs that each take some tens of milliseconds to save."""
    part, weight = list[Entry](), 0
    for entry in entries:
        part.append(entry)
        weight += _WEIGHT_OF_AN_ENTRY + min(number_of(entry), limits.CREATURES)
        if weight >= _WEIGHT_OF_A_PART:
            yield part
            part, weight = [], 0
    if part:
        yield part


def add_lines(
    state: TableState, chosen: list[Line], plan_id: str, arrival: Arrival | None, receipt: Receipt
) -> None:
    """Adds the lines. Foes join the fight if there is an `arrival`, or else their store."""
    for kind in (Kind.CHARACTER, Kind.SHIP, Kind.ITEM, Kind.FOE):
        if not (of_kind := [line for line in chosen if line.entry.kind is kind]):
            continue
        store = plugins.store_for(state, kind, plan_id)
        rest = _update(state, store, of_kind, receipt) if store else of_kind
        if kind is Kind.FOE and arrival:
            if new := receipt.new_among(of_kind, in_this_fight(state), IN_THE_FIGHT, repeats=True):
                _bring_foes(state, new, arrival)
                receipt.page, receipt.page_args = "console", ()
        elif store is None:
            raise Refused("Foes can only be added to a fight.")
        else:
            _keep(state, store, rest, receipt)


def _keep(state: TableState, store: Store, lines: list[Line], receipt: Receipt) -> None:
    if new := receipt.new_among(lines, store.duplicate_test(state), store.where, store.repeats):
        store.add(state, _entries(new))
        receipt.page, receipt.page_args = store.page, store.page_args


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
