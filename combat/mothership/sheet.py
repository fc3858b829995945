"""The Mothership sheet as its player reads it, and its tracks on the roster."""

from campaigns.engine.words import counted
from campaigns.games.mothership.spacers import (
    MAX_STRESS,
    Cover,
    Spacer,
)
from campaigns.table.panels.sheet_rolls import roll_tiles
from campaigns.table.sheet_forms import Track, Vitals
from campaigns.table.state import TableState


def vitals(state: TableState, spacer: Spacer) -> Vitals:
    tracks = [Track("Health", spacer.health, spacer.max_health)] if spacer.max_health else []
    tracks.append(Track("Wounds", spacer.wounds, spacer.max_wounds, "bad"))
    if spacer.is_character:
        tracks.append(Track("Stress", spacer.stress, MAX_STRESS, "warn"))
    bleeding = "bleeding" if spacer.transient else f"Bleeding {spacer.bleeding}"
    marks = {
        f"{spacer.cover} cover": spacer.cover is not Cover.NONE,
        counted(spacer.wounds, "Wound"): spacer.transient and spacer.wounds and not spacer.down,
        bleeding: spacer.bleeding > 0 and not spacer.dead,
        "quick": spacer.quick,
    }
    facts = {
        "Combat": spacer.combat,
        "Instinct": spacer.instinct,
        "AP": spacer.armor,
        "Reduction": spacer.reduction,
        "Bleeding": spacer.transient and spacer.bleeding,
    }
    return Vitals(
        tuple(tracks),
        tuple(mark for mark, holds in marks.items() if holds),
        tuple(f"{name} {value}" for name, value in facts.items() if value),
        ("bleeding",) if spacer.bleeding else (),
        tuple(weapon for weapon in spacer.weapons if weapon.spent),
        restated=(counted(spacer.wounds, "Wound"),),
    )


def sheet(state: TableState, spacer: Spacer) -> object:
    return {
        "calling": spacer.calling,
        "armor": spacer.armor,
        "rolls": roll_tiles(state, spacer),
    }
