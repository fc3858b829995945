"""Treasure coming into the hoard, and the Warden's corrections to it."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from campaigns.engine.events import PLAYERS, WARDEN, Event
from campaigns.engine.journal_pieces import Ref
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed
from campaigns.games.loot import Loot, read_loot
from campaigns.games.money import Coinage, coinage_of
from trade.rules.ledger import entry, recorded
from trade.rules.securing import revalue
from trade.rules.story import as_found, spoken_of
from trade.rules.treasure import (
    MOST_STACKS,
    PARTY,
    Picks,
    Treasure,
    add_stack,
    bearers,
    described,
    named,
    picked,
    stack,
    take_out,
)

FAULTS_SHOWN = 5


def read_lines(text: str, coinage: Coinage) -> list[Loot]:
    """Reads a pasted list of loot.

    One bad line refuses them all, so that sending the mended list again doubles nothing.
    """
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(lines) > MOST_STACKS:
        raise Refused(f"Add at most {MOST_STACKS} lines at a time.", "lines")
    loot: list[Loot] = []
    faults = []
    for number, line in lines:
        try:
            loot += read_loot(line, coinage)
        except Refused as refusal:
            faults.append(f"Line {number}: {refusal.message}" if len(lines) > 1 else refusal.message)
    if faults or not loot:
        raise Refused(" ".join(faults[:FAULTS_SHOWN]) or "Type what they found.", "lines")
    return loot


def add_loot(board: Board, loot: Sequence[Loot], refer: Callable[[str], Ref]) -> Outcome:
    """Puts loot in the hoard and logs the find. `refer` gives the journal's page for a place."""
    coinage = coinage_of(board)
    items, unknown_names = [], []
    for line in loot:
        holder = _holder(board, line.holder)
        if holder is None:
            unknown_names.append(line.holder)
        place = refer(line.place) if line.place else None
        fields = asdict(line)
        fields.update(holder=PARTY if place else holder or PARTY, place=place)
        board, item = add_stack(board, Treasure(id="", origin="", **fields))
        items.append(item)
    public = listed(described(item, coinage) for item in items)
    private = listed(described(item, coinage, to_warden=True) for item in items)
    found = entry(board, "Found", items, target="the party")
    story, things = f"The party found {spoken_of(items, is_new=True)}.", as_found(items, coinage)
    events = [recorded("loot", f"Found: {public}.", "treasure", found, found=things, story=story)]
    if public != private:
        twin = Event(WARDEN, f"Found: {private}.", events[0].rule, twin=True)
        events = [replace(events[0], audience=PLAYERS), twin]
    if unknown_names:
        names = listed(dict.fromkeys(unknown_names), "or")
        events.append(Event(WARDEN, f"No one character is called {names}, so the party carries their share."))
    return Outcome(board, events)


def _holder(board: Board, name: str) -> str | None:
    """The id of the only one who has this name, or has it as part of theirs. Otherwise None."""
    name = name.casefold()
    if name in ("", "party", "the party"):
        return PARTY
    party = bearers(board)
    exact = [member for member in party if member.name.casefold() == name]
    found = exact or [member for member in party if name in member.name.casefold().split()]
    return found[0].id if len(found) == 1 else None


def known_test(board: Board) -> Callable[[Loot], bool]:
    """A test of whether the hoard seems to hold some loot already."""
    held = {(item.name.casefold(), item.value) for item in board.all(Treasure)}
    return lambda loot: (loot.name.casefold(), loot.value) in held


def appraise(board: Board, picks: Picks) -> Outcome:
    """Tells the players what these are worth, and so too every other part of the same stacks."""
    origins = {item.origin for item in picked(board, picks)}
    items = [item for item in board.all(Treasure) if item.origin in origins and not item.appraised]
    if not items:
        raise Refused("The players know that already.", "items")
    items = [replace(item, appraised=True) for item in items]
    after = board.put(*items)
    text = f"Appraised: {listed(described(item, coinage_of(board)) for item in items)}."
    return Outcome(after, [recorded("loot", text, "treasure", corrected=_as_now_known(after, items))])


def _as_now_known(board: Board, items: Sequence[Treasure]) -> dict[str, str]:
    """New words for the report's sentence on their finding. A stack that has been split keeps the old."""
    parts = Counter(item.origin for item in board.all(Treasure))
    return as_found(
        (replace(item, place=None) for item in items if parts[item.origin] == 1), coinage_of(board)
    )


def correct(board: Board, id: str, **fields: Any) -> Outcome:
    """Edits a stack. The players hear of it only if something that they can see has changed."""
    old, coinage = stack(board, id), coinage_of(board)
    new = replace(old, **fields)
    # Renaming the last of a stack makes it singular: "Cup", and no longer "1 of the cups".
    new = replace(new, plural=new.quantity > 1 or (old.plural and new.name == old.name))
    revalued = revalue(board.put(new), old, new)
    after = revalued.board
    if (described(old, coinage), old.weight) == (described(new, coinage), new.weight):
        private = Event(WARDEN, f"Corrected: {described(new, coinage, to_warden=True)}.")
        return Outcome(after, [private, *revalued.events])
    recount = entry(board, "Correction", [new], note=f"was {old.label}")
    text = f"Corrected: {described(new, coinage)}."
    entries = [recount] if old.label != new.label else []
    public = recorded("loot", text, "treasure", *entries, corrected=_as_now_known(after, [new]))
    return Outcome(after, [public, *revalued.events])


def discard(board: Board, picks: Picks) -> Outcome:
    """Removes treasure that was lost, used up or entered by mistake."""
    items = picked(board, picks)
    after = take_out(board, items)
    removed = entry(board, "Removed", items, source="the party")
    text = f"Gone from the party's treasure: {named(items)}."
    gone = {item.origin for item in items} - {item.origin for item in after.all(Treasure)}
    return Outcome(
        after, [recorded("loot", text, "treasure", removed, corrected=dict.fromkeys(sorted(gone), ""))]
    )
