"""Makes an entry of any kind from labelled text."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from campaigns.games.loot import Loot
from campaigns.games.money import Coin
from campaigns.games.mothership.spacers import Weapon
from campaigns.games.old_school.adventurers import Attack
from campaigns.imports.readers import characters, mothership, old_school
from campaigns.imports.readers.cells import Cells, quoted
from campaigns.imports.readers.damage import MOST_ATTACKS
from campaigns.imports.readers.entries import Context, Doubt, Entry, Game, Kind


def build(
    kind: Kind,
    game: Game | None,
    given: Mapping[str, str],
    context: Context,
    labels: Mapping[str, str] | None = None,
) -> Entry:
    """An entry from the text `given` for each field. `labels` are the source's own words for the fields."""
    cells, labels = Cells(given, context), labels or {}
    if kind is Kind.ITEM:
        _fill_item(cells, labels)
    elif kind is Kind.SHIP:
        mothership.fill_ship(cells)
    else:
        cells.words("player", "group")
        cells.number("count")
        (mothership.fill if game is Game.MOTHERSHIP else old_school.fill)(cells)
        if kind is Kind.CHARACTER:
            characters.fill(cells, game)
        _count_by_hp(cells)
    cells.keep_unused()
    return cells.entry(kind, game, labels)


def doubted(entry: Entry, doubts: Iterable[Doubt]) -> Entry:
    """The entry with these doubts added."""
    return replace(entry, doubts=(*entry.doubts, *doubts))


def armed(entry: Entry, *, attacks: Iterable[Attack] = (), weapons: Iterable[Weapon] = ()) -> Entry:
    """The entry with old-school attacks or Mothership weapons that came as data, and not as text."""
    if natural := tuple(attacks)[:MOST_ATTACKS]:
        in_hand = natural[0].name if entry.kind is Kind.CHARACTER else ""
        return replace(entry, attacks=natural, damage=natural[0].damage, weapon=in_hand)
    if carried := tuple(weapons)[:MOST_ATTACKS]:
        return replace(entry, weapons=carried, damage=carried[0].damage, anti_armor=carried[0].anti_armor)
    return entry


def from_loot(loot: Loot) -> Entry:
    return Entry(kind=Kind.ITEM, **{field: getattr(loot, field) for field in loot.__struct_fields__})


def _count_by_hp(cells: Cells) -> None:
    each = cells.values.get("each_hp", ())
    if each and cells.values.setdefault("count", len(each)) != len(each):
        cells.doubt(
            "hp", f"{len(each)} numbers are given for {cells.values['count']}. They are used in turn."
        )


def _fill_item(cells: Cells, labels: Mapping[str, str]) -> None:
    cells.words("holder", "place")
    cells.flags("magical", "appraised")
    cells.number("quantity")
    cells.number("weight")
    cell = "total" if cells["total"] and not cells["value"] else "value"
    if cells[cell].lower().strip("?") in ("", "unknown", "unappraised", "tbd"):
        cells.values["value"] = None
        return
    with cells.reading("value", cell):
        value = _amount(cells, cell, _coin_in(labels.get(cell, ""), cells))
        count = cells.values.get("quantity", 1) if cell == "total" else 1
        if value % count:
            cells.leave_out("value", f"cannot be shared evenly among {count:,}", cell)
        else:
            cells.values["value"] = value // count
    if cell == "value" and cells["total"] and "value" in cells.values:
        _check_total(cells, _coin_in(labels.get("total", ""), cells) or _coin_in(labels.get(cell, ""), cells))


def _check_total(cells: Cells, coin: Coin | None) -> None:
    coinage, value = cells.context.coinage, cells.values["value"]
    with cells.reading("total"):
        if coinage.read(cells["total"], coin or coinage.standard) != value * cells.values.get("quantity", 1):
            total = quoted(cells["total"])
            cells.doubt("value", f"It is read as {coinage.write(value)} each, which does not make {total}.")


def _coin_in(heading: str, cells: Cells) -> Coin | None:
    """The coin that a column is kept in: "Value (gp)"."""
    words = "".join(letter if letter.isalpha() else " " for letter in heading).split()
    return next(filter(None, map(cells.context.coinage.find, [cells["unit"], *words])), None)


def _amount(cells: Cells, cell: str, coin: Coin | None) -> int:
    coinage = cells.context.coinage
    text = cells[cell].removesuffix("each").removesuffix("ea.").strip(" /")
    value = coinage.read(text, coin or coinage.standard)
    if value and not coin and coinage.standard.worth > 1 and not any(map(str.isalpha, text)):
        cells.doubt("value", f"{quoted(text)} names no coin, and is read as {coinage.write(value)}.")
    return value
