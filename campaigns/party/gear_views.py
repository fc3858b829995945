"""Gear as a sheet shows it, and its dialogs."""

from msgspec import Struct

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Viewer
from campaigns.engine.sheet_entries import Item
from campaigns.engine.words import short
from campaigns.games import armour
from campaigns.games.gear import label, unused, uses_left, weight_of
from campaigns.games.gear_lines import uses_words
from campaigns.games.old_school.adventurers import Adventurer, descends
from campaigns.party.actions.gear import undoable_lines
from campaigns.party.gear_forms import ItemForm
from campaigns.party.members import old_school
from campaigns.party.plugins import Belongings
from campaigns.party.rules import gear, handing, load
from campaigns.party.rules.ground import Dropped, thing_label
from campaigns.party.rules.travel import party_place
from campaigns.table import registry
from campaigns.table.actions.sheets import own_creature
from campaigns.table.forms import form_html
from campaigns.table.state import TableState


class RowButton(Struct, frozen=True):
    command: str
    label: str
    on: bool = False


class Row(Struct, frozen=True):
    name: str
    label: str
    facts: str
    state: str
    button: RowButton | None


def _button(item: Item) -> RowButton | None:
    if item.light:
        if item.lit:
            return RowButton("light", "Put out")
        empty = item.refills and uses_left(item) == 0
        return RowButton("refill", "Refill") if empty else RowButton("light", "Light", True)
    if item.armour is not None:
        return RowButton("wear_gear", "Take off") if item.worn else RowButton("wear_gear", "Wear", True)
    return RowButton("use_gear", "Use") if item.quantity > 1 or item.uses else None


def row(state: TableState, creature: Creature, item: Item) -> Row:
    if item.armour is None:
        gives = ""
    elif (item.shield or item.stacks) and old_school(state) and descends(state.campaign.rules):
        gives = f"AC {-item.armour:+} [{item.armour:+}]"
    elif item.shield or item.stacks:
        gives = f"{creature.ARMOUR} {item.armour:+}"
    else:
        gives = creature.armour_words(item.armour, state.campaign.rules)
    weight = f"weight\u00a0{weight_of([item]):,}" if item.weight else ""
    held = "destroyed" if item.destroyed else "lit" if item.lit else "worn" if item.worn else ""
    facts = " · ".join(filter(None, (gives, uses_words(item), weight)))
    return Row(item.name, label(item), facts, held, _button(item))


def _loads(state: TableState) -> tuple[dict[str, int], dict[str, int]]:
    return load.loads(state.board), load.cargo_weights(state.board)


def _load(state: TableState, creature: Creature) -> tuple[str, str]:
    """The load with the Speed that it allows, and its sum if it has several parts."""
    listed = weight_of(creature.items)
    if not isinstance(creature, Adventurer) or creature.transient:
        return f"Weight {listed:,}" if listed else "", ""
    loads, cargo = state.once(_loads)
    parts = {"listed gear": listed, "unlisted gear": creature.gear, "treasure": cargo.get(creature.id, 0)}
    total = loads.get(creature.id, sum(parts.values()))
    parts["a share of the party's treasure"] = total - sum(parts.values())
    speed = load.speed_of(total)
    words = ", ".join(f"{name} {weight:,}" for name, weight in parts.items() if weight)
    return (
        f"Load {total:,} · {f'Speed {speed}' if speed else 'too heavy to walk'}",
        f"Load in coins: {words}." if total != listed else "",
    )


def _armour(state: TableState, creature: Creature) -> dict[str, str] | None:
    """What the gear gives, and the number that stands in its place if that was typed."""
    if all(item.armour is None for item in creature.items):
        return None
    rules, number = state.campaign.rules, creature.armour_number
    given = armour.armour_given(creature, creature.carried)
    return {
        "sum": gear.armour_sum(creature, rules),
        "given": creature.armour_words(given, rules),
        "typed": "" if number in (None, given) else creature.armour_words(number or 0, rules),
    }


def _lying(state: TableState) -> tuple[int, int]:
    """How many things lie where the party is, and how many elsewhere."""
    dropped = state.board.all(Dropped)
    place = party_place(state.board) if dropped else ""
    here = sum(piece.place == place for piece in dropped)
    return here, len(dropped) - here


def gear_part(state: TableState, creature: Creature) -> object:
    return {
        "id": creature.id,
        "rows": [row(state, creature, item) for item in creature.carried],
        "others": [other for app in registry.every(Belongings) for other in app.of(state, creature.id)],
        "load": _load(state, creature),
        "armour": _armour(state, creature),
        "armed": bool(gear.weapons_of(creature)),
        "lying": state.once(_lying),
    }


def _takers(state: TableState, giver: Creature) -> list[tuple[str, str]]:
    return [(taker.id, short(taker.name)) for taker in handing.takers(state.board, giver)]


def adding(state: TableState, viewer: Viewer, who: str) -> object:
    creature = own_creature(state, viewer, who)
    return {
        "id": who,
        "name": creature.name,
        "old_school": old_school(state),
        "unlisted": creature.gear if isinstance(creature, Adventurer) else 0,
    }


def item(state: TableState, viewer: Viewer, about: str) -> object:
    """`about` is the holder's id and the line's name, with a space between."""
    who, _, name = about.partition(" ")
    creature = own_creature(state, viewer, who)
    found = gear.item_of(creature, name)
    return {
        "id": who,
        "row": row(state, creature, found),
        "several": found.quantity > 1,
        "started": found != unused(found),
        "refillable": found.refills and found.used > 0,
        "usable": found.armour is None or found.uses is not None,
        "takers": _takers(state, creature),
        "fields": form_html(ItemForm.showing(who, found, old_school=old_school(state))),
    }


def weapons(state: TableState, viewer: Viewer, who: str) -> object:
    creature = own_creature(state, viewer, who)
    held = [(weapon.name, weapon.damage) for weapon in gear.weapons_of(creature)]
    return {"id": who, "weapons": held, "takers": _takers(state, creature)}


def ground(state: TableState, viewer: Viewer, who: str) -> object:
    creature, here = own_creature(state, viewer, who), party_place(state.board)
    things = [
        {
            "id": piece.id,
            "label": thing_label(piece.thing),
            "lit": bool(piece.item and piece.item.lit),
            "elsewhere": ""
            if piece.place == here
            else f"left {(piece.place and f'at {piece.place}') or 'behind'}",
        }
        for piece in state.board.all(Dropped)
    ]
    return {
        "id": who,
        "name": creature.name,
        "things": sorted(things, key=lambda thing: bool(thing["elsewhere"])),
    }


def undoable(state: TableState, viewer: Viewer, who: str) -> object:
    lines = undoable_lines(state, viewer, own_creature(state, viewer, who))
    return {"id": who, "steps": [(line.step.key, line.text) for line in lines if line.step]}
