"""The old-school sheet as tracks, and as its player reads it."""

from campaigns.engine.house_rules import HouseRules
from campaigns.games.old_school.adventurers import Adventurer, descends, flip_scale, shown_ac
from campaigns.party.rules.classes import AdventurerClasses
from campaigns.party.rules.xp import threshold
from campaigns.table.panels.sheet_rolls import roll_tiles
from campaigns.table.sheet_forms import Track, Vitals
from campaigns.table.state import TableState
from combat.rules.old_school import stat_lines
from combat.rules.old_school.rout import known_morale
from combat.rules.old_school.skirmish import Skirmish


def vitals(state: TableState, adventurer: Adventurer) -> Vitals:
    rules, scene = state.campaign.rules, state.board.scene
    dropped = scene.dropped.get(adventurer.id, ()) if isinstance(scene, Skirmish) else ()
    marks = {
        "retainer" if adventurer.retainer else "ally": adventurer.npc,
        "leader": adventurer.leader,
        "mounted": adventurer.mount,
        "hurt": adventurer.hp_lost
        and not adventurer.down
        and (adventurer.transient or adventurer.max_hp is None),
        **{f"{weapon} dropped": True for weapon in dropped},
    }
    facts = {
        "AC": None if adventurer.ac is None else shown_ac(adventurer.ac, rules),
        **({"THAC0": flip_scale(adventurer.bonus)} if descends(rules) else {"Att": f"{adventurer.bonus:+}"}),
        "HD": adventurer.hd if adventurer.transient else None,
        "ML": known_morale([adventurer]),
    }
    return Vitals(
        (Track("Hp", adventurer.hp, adventurer.max_hp),) if adventurer.max_hp else (),
        tuple(mark for mark, holds in marks.items() if holds),
        tuple(f"{name} {value}" for name, value in facts.items() if value is not None),
    )


def _attack_numbers(adventurer: Adventurer, rules: HouseRules) -> list[tuple[str, object]]:
    """With what STR and DEX add, so melee and missiles are told apart if those differ."""
    strength, dexterity = adventurer.modifier("strength"), adventurer.modifier("dexterity")
    name = "THAC0" if descends(rules) else "Attack"
    added = {name: strength} if strength == dexterity else {"Melee": strength, "Missile": dexterity}
    bonuses = ((label, adventurer.bonus + size) for label, size in added.items())
    return [
        *((label, flip_scale(bonus) if descends(rules) else f"{bonus:+}") for label, bonus in bonuses),
        ("Damage", f"{adventurer.damage_bonus + strength:+}"),
    ]


def sheet(state: TableState, adventurer: Adventurer) -> object:
    rules = state.campaign.rules
    return {
        "id": adventurer.id,
        "who": " ".join(filter(None, (adventurer.alignment, adventurer.kindred, adventurer.calling))),
        "numbers": [
            ("Level", adventurer.level),
            ("AC", None if adventurer.ac is None else shown_ac(adventurer.ac, rules)),
            *_attack_numbers(adventurer, rules),
        ],
        "rolls": roll_tiles(state, adventurer),
        "xp": adventurer.xp,
        "next_level": threshold(adventurer, AdventurerClasses(state.board, state.system.key)),
        "arms": [(arm.name, arm.line) for arm in (*adventurer.weapons, adventurer.shield) if arm]
        + [(stat_lines.write_attack(attack), "") for attack in adventurer.attacks],
        "mount": adventurer.mount,
    }
