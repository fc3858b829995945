"""What the sheet and the Warden's dialog show of a character's next level."""

from collections.abc import Iterator

from campaigns.engine.events import Viewer
from campaigns.games.old_school.advancing import changes
from campaigns.games.old_school.adventurers import Adventurer, descends, flip_scale, save_names
from campaigns.games.old_school.class_numbers import write_chance, write_slots
from campaigns.games.old_school.classes import AdventurerClass
from campaigns.party.members import due_a_level
from campaigns.party.rules import levels, xp
from campaigns.party.rules.classes import AdventurerClasses
from campaigns.table import registry
from campaigns.table.plugins import Request, UndoLimit
from campaigns.table.state import TableState


def _classes(state: TableState) -> AdventurerClasses:
    return AdventurerClasses(state.board, state.system.key)


def _hit_points(state: TableState, character: Adventurer, calling: AdventurerClass | None) -> object:
    modifier = character.modifier("constitution")
    return {
        "die": levels.die_to_roll(character, calling),
        "con": f"{modifier:+}" if modifier else "",
        "rolled": levels.own_roll(state.board, character),
        "by_hand": character.id in state.table.real_dice,
    }


def next_level(state: TableState, character: Adventurer) -> object:
    """The offer to roll hit points, for a character who has the XP."""
    calling = _classes(state).of(character)
    return {
        "id": character.id,
        "name": character.name,
        "level": character.level + 1,
        "hp": _hit_points(state, character, calling),
    }


def sheet_part(state: TableState, character: Adventurer) -> object:
    if character.transient or character.dead:
        return None
    classes = _classes(state)
    unknown = character.calling if classes.of(character) is None else ""
    due = next_level(state, character) if xp.is_due(character, classes) else None
    if not (unknown or due):
        return None
    return {"unknown": unknown, "has_threshold": character.next_level is not None, "due": due}


def requests(state: TableState, viewer: Viewer) -> Iterator[Request]:
    """A player who has rolled their hit points is waiting for the Warden."""
    if viewer.is_warden and not state.board.scene and state.board.all(levels.HitPointRoll):
        for character in state.once(due_a_level):
            if levels.own_roll(state.board, character):
                level = character.level + 1
                yield Request(f"level {character.id} {level}", f"Grant {character.name} level {level}.")


def dialog(state: TableState, viewer: Viewer, who: str) -> object:
    character, classes = state.board.get(who, Adventurer), _classes(state)
    calling, level = levels.class_to_fill_in(character, classes), character.level + 1
    descending = descends(state.campaign.rules)
    after = levels.by_the_class(character, calling) if calling else character
    return {
        "id": character.id,
        "name": character.name,
        "level": level,
        "xp": character.xp,
        "needed": xp.threshold(character, classes),
        "max_hp": character.max_hp,
        "hp": _hit_points(state, character, calling),
        "fixed_hp": calling.at(level).fixed_hp if calling else None,
        "calling": calling.name if calling else "",
        "changes": list(changes(character, after, state.system.key, descending)),
        "asked": _asked(state, character, calling) if calling else [],
        "next_level": calling.at(level + 1).xp if calling else None,
        "second": state.system.key == "bx" and _rose_this_session(state, character),
    }


def _asked(state: TableState, character: Adventurer, calling: AdventurerClass) -> list[tuple[str, str, str]]:
    """The field, label and hint of each number that the class lacks."""
    lacks, last = levels.lacking(calling, character.level + 1), calling.at(character.level)
    descending = descends(state.campaign.rules)
    attack = "" if last.attack is None else str(flip_scale(last.attack)) if descending else f"{last.attack:+}"
    saves = ", ".join(save_names(state.system.key).values())
    asked = [
        (lacks.die, "die", "Hit Die, such as d8", ""),
        (lacks.attack, "attack", "THAC0" if descending else "Attack bonus", attack),
        (lacks.saves, "saves", f"Saves: {saves}", " ".join(map(str, last.saves))),
        (lacks.slots, "slots", "Spells of each rank, such as 2+1", last.slots and write_slots(last.slots)),
        *((True, f"skill-{roll.name}", roll.name, write_chance(roll)) for roll in lacks.rolls),
    ]
    return [(name, label, f"was {was}" if was else "") for wanted, name, label, was in asked if wanted]


def _rose_this_session(state: TableState, character: Adventurer) -> bool:
    lines = state.campaign.lines.filter(kind="level", undone=False, data__name=character.name)
    last = lines.order_by("id").values_list("created", flat=True).last()
    # Undo reaches back to the start of the session, and no further.
    return bool(last and not any(limit.excludes(state.campaign, last) for limit in registry.every(UndoLimit)))
