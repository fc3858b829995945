"""Puts what was ticked in a preview into the campaign, leaving out or updating what is there already."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.creatures import Creature, Side
from campaigns.engine.events import EVERYONE, WARDEN, Event
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import counted, listed
from campaigns.games.mobs import rolled_hp
from campaigns.imports import plugins
from campaigns.imports.creatures import creature, led, number_of
from campaigns.imports.leaders import leading
from campaigns.imports.plugins import IsDuplicate, Store
from campaigns.imports.previews import Line, Preview, game_of, mob_of, obstacle
from campaigns.imports.readers.entries import Entry, Kind
from campaigns.imports.updating import differences, updated
from campaigns.table.actions.fights import bring_foes
from campaigns.table.state import TableState
from campaigns.tokens import new_id

IN_THE_FIGHT = "in this fight"
_NAMES_SHOWN = 6


def _sheet(state: TableState, entry: Entry) -> Creature:
    return creature(entry, game_of(state), plugins.armoury(state))


def _add_characters(state: TableState, entries: Sequence[Entry]) -> None:
    staged = sum(one.on_stage and not one.retired for one in state.board.all(Creature))
    if staged + len(entries) > limits.CREATURES:
        raise Refused(f"A table holds at most {limits.CREATURES} creatures.")
    sheets = [replace(_sheet(state, entry), id=new_id()) for entry in entries]
    text = f"{listed(one.name for one in sheets)} {'join' if sheets[1:] else 'joins'} the party."
    label = f"Adding {counted(len(sheets), 'character')}"
    state.step(label, Outcome(state.board.put(*sheets), [Event(EVERYONE, text)]), aside=True)


def _before_and_after(state: TableState, entry: Entry) -> tuple[Creature, Creature]:
    party = (member for member in state.board.all(Creature) if member.side is Side.PARTY)
    namesakes = (member for member in party if member.name.casefold() == entry.name.casefold())
    old = min(namesakes, key=lambda member: member.retired or member.dead)
    return old, updated(old, _sheet(state, entry), entry)


def _update_characters(state: TableState, entries: Sequence[Entry]) -> None:
    pairs = [_before_and_after(state, entry) for entry in entries]
    events = [Event(WARDEN, f"{old.name}'s sheet: {', '.join(differences(old, new))}.") for old, new in pairs]
    board = state.board.put(*(new for _, new in pairs))
    state.step(f"Updating {counted(len(pairs), 'sheet')}", Outcome(board, events))


PARTY = Store(
    kind=Kind.CHARACTER,
    where="in the party",
    duplicate_test=lambda state: plugins.has_name_among(
        {one.name for one in state.board.all(Creature) if one.side is Side.PARTY}
    ),
    add=_add_characters,
    update=_update_characters,
    changes=lambda state, entry: differences(*_before_and_after(state, entry)),
)


def in_this_fight(state: TableState) -> IsDuplicate:
    names = {one.name for one in state.board.all(Creature) if one.side is Side.FOES}
    return plugins.has_name_among(names | {re.sub(r" [0-9]+$", "", name) for name in names})


@dataclass(frozen=True)
class Arrival:
    """How foes come into a fight, running or new."""

    hidden: bool = False
    procedure: str = ""


@dataclass
class Receipt:
    added: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    page: str = "console"  # where to see what was added
    page_args: tuple[str, ...] = ()

    def sift(self, lines: list[Line], is_duplicate: IsDuplicate, where: str, repeats: bool) -> list[Line]:
        """The lines that are new. Where names are unique, a second line of one name is not."""
        new, old, seen = list[Line](), list[Line](), set[str]()
        for line in lines:
            name = line.entry.name.casefold()
            is_old = (
                (is_duplicate(line.entry) and not line.again)
                if repeats
                else (is_duplicate(line.entry) or name in seen)
            )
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
    """Foes go to the fight if they have an `arrival`, and otherwise to their store."""
    chosen = [line for line in _settled(preview.lines) if not obstacle(state, line.entry)]
    if not chosen:
        raise Refused("Tick at least one thing to add.")
    receipt = Receipt()
    for kind in (Kind.CHARACTER, Kind.SHIP, Kind.ITEM, Kind.FOE):
        if not (some := [line for line in chosen if line.entry.kind is kind]):
            continue
        store = plugins.store_for(state, kind, preview.source.plan_id)
        rest = _update(state, store, some, receipt) if store else some
        if kind is Kind.FOE and arrival:
            if new := receipt.sift(some, in_this_fight(state), IN_THE_FIGHT, repeats=True):
                _bring_foes(state, new, arrival)
                receipt.page, receipt.page_args = "console", ()
        elif store is None:
            raise Refused("Foes can only be added to a fight.")
        elif new := receipt.sift(rest, store.duplicate_test(state), store.where, store.repeats):
            store.add(state, _entries(new))
            receipt.page, receipt.page_args = store.page, store.page_args
    return receipt


def _settled(lines: Sequence[Line]) -> list[Line]:
    """The ticked lines, with hp rolled and each chief in one group with their followers."""
    entries = [line.entry for line in lines]
    for place, line in enumerate(lines):
        if line.ticked and line.roll_hp and line.entry.hit_dice:
            each_hp = rolled_hp(line.entry.hit_dice, min(number_of(line.entry), limits.CREATURES))
            entries[place] = replace(entries[place], each_hp=each_hp, hp=each_hp[0], max_hp=None)
        if line.ticked and line.leads and line.may_lead is not None:
            entries[place] = chief = leading(entries[place], entries[line.may_lead])
            entries[line.may_lead] = replace(entries[line.may_lead], group=chief.group)
    return [replace(line, entry=entry) for line, entry in zip(lines, entries, strict=True) if line.ticked]


def _update(state: TableState, store: Store, lines: list[Line], receipt: Receipt) -> list[Line]:
    """Gives back the lines that updated nothing."""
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
