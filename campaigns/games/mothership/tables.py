"""The tables that a Mothership Warden can paste in."""

from msgspec.structs import replace

from campaigns.engine.house_rules import Row
from campaigns.engine.refusal import Refused, prefixed
from campaigns.engine.roll_tables import RollTable, read_grid
from campaigns.games.mothership.spacers import PANIC_TABLE, WOUND_TABLE, WoundType
from campaigns.games.mothership.weapon_lines import wound_type_in

PANIC = RollTable(PANIC_TABLE, "Panic", 20, "mothership#panic")
WOUND = RollTable(WOUND_TABLE, "Wound", 10, "mothership#wounds", from_zero=True)
WOUND_TYPES = {
    kind: replace(WOUND, key=f"wound-{kind.name.lower()}", title=kind.capitalize(), variant_of=WOUND.key)
    for kind in WoundType
    if kind
}


def read_wound_columns(text: str) -> dict[str, tuple[Row, ...]]:
    """The tables, by key, in a paste that has a column for each type of Wound. Empty for any other paste.

    Five columns with no heading are taken in the usual order. Any other column is added to each row.
    """
    grid = read_grid(text)
    kinds = [wound_type_in(title) for title in grid.titles]
    if len(set(kinds) - {WoundType.NONE}) < 2:
        if grid.titles or not grid.is_even(len(WOUND_TYPES)):
            return {}
        kinds = list(WOUND_TYPES)
    others = [place for place, kind in enumerate(kinds) if not kind]
    tables = {}
    for place, kind in enumerate(kinds):
        if not kind:
            continue
        if (table := WOUND_TYPES[kind]).key in tables:
            raise Refused(f"Two columns are headed {kind}.")
        with prefixed(table.title):
            tables[table.key] = grid.column(table, place, others)
    return tables
