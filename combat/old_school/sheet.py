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
        "THAC0" if descends(rules) else "Att": "/".join(_to_hit(adventurer, rules)),
        "HD": adventurer.hd if adventurer.transient else None,
        "ML": known_morale([adventurer]),
    }
    return Vitals(
        (Track("Hp", adventurer.hp, adventurer.max_hp),) if adventurer.max_hp else (),
        tuple(mark for mark, holds in marks.items() if holds),
        tuple(f"{name} {value}" for name, value in facts.items() if value is not None),
        restated=("hurt",) if adventurer.max_hp else (),
    )


def _to_hit(adventurer: Adventurer, rules: HouseRules) -> list[str]:
    """With what STR and DEX add: for melee and then for missiles, or once if those are the same."""
    bonuses = dict.fromkeys(
        adventurer.bonus + adventurer.modifier(name) for name in ("strength", "dexterity")
    )
    return [str(flip_scale(bonus)) if descends(rules) else f"{bonus:+}" for bonus in bonuses]


def _attack_numbers(adventurer: Adventurer, rules: HouseRules) -> list[tuple[str, object]]:
    to_hit, strength = _to_hit(adventurer, rules), adventurer.modifier("strength")
    alone, apart = ("THAC0", "THAC0") if descends(rules) else ("Attack", "attack")
    labels = [alone] if len(to_hit) == 1 else [f"Melee {apart}", f"Missile {apart}"]
    damage = "Melee damage" if strength else "Damage"
    return [*zip(labels, to_hit, strict=True), (damage, f"{adventurer.damage_bonus + strength:+}")]


def sheet(state: TableState, adventurer: Adventurer) -> object:
    rules, classes = state.campaign.rules, AdventurerClasses(state.board, state.system.key)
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
        "next_level": threshold(adventurer, classes),
        "xp_percent": sum(bonus.percent for bonus in classes.xp_bonuses(adventurer)),
        "arms": [(arm.name, arm.line) for arm in (*adventurer.weapons, adventurer.shield) if arm]
        + [(stat_lines.write_attack(attack), "") for attack in adventurer.attacks],
        "mount": adventurer.mount,
    }
