"""Markup in every name and note stays text on the live screens, in every procedure."""

from random import Random

import pytest
from msgspec.structs import fields, replace

from campaigns.engine.notation import Edge
from campaigns.engine.sheet_entries import Effect, Item, OwnRoll, Span
from campaigns.table import registry
from tests.permissions.kit import MARKER
from tests.table import autoplay


def defaced(struct):
    """With the marker in each free text, its weapons' and skills' too."""
    changes = {}
    for field in fields(struct):
        value = getattr(struct, field.name)
        if field.name in ("name", "notes", "group", "trauma", "effect", "calling") and type(value) is str:
            changes[field.name] = value + MARKER
        elif field.name == "conditions":
            changes[field.name] = (MARKER,)
            changes["effects"] = (Effect(MARKER, Edge.DISADVANTAGE, span=Span.ROUNDS, left=2),)
            changes["items"] = (Item(MARKER, uses=3, light=True, lit=True), Item(f"A{MARKER}", armour=3))
            changes["rolls"] = (OwnRoll(MARKER, "1d6", 4),)
        elif field.name in ("weapons", "skills", "spells") and all(hasattr(item, "name") for item in value):
            changes[field.name] = tuple(map(defaced, value))
    return replace(struct, **changes)


@pytest.mark.parametrize("key", registry.procedures)
def test_markup_is_shown_as_text(make_table, key):
    table = autoplay.start(make_table, key)
    table.settings(name=MARKER)
    table.put(*map(defaced, table.board))
    table.alice.do("note", text=MARKER)
    table.alice.do("roll", dice="d6", reason=MARKER)
    list(autoplay.stages(table, Random(key), 4))
    for person in (table.warden, table.alice, table.screen):
        everything = "".join(table.everything_for(person))
        assert "&lt;img src=x" in everything
        assert "<img src=x" not in everything
        assert "a()>" not in everything
