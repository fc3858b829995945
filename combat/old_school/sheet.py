"""The old-school sheet as tracks, and as its player reads it."""

from campaigns.games.old_school.adventurers import Adventurer, descends, flip_scale, save_names, shown_ac
from campaigns.party.rules.xp import threshold
from campaigns.table.sheet_forms import Track, Vitals
from campaigns.table.state import TableState
from combat.rules.old_school import stat_lines
from combat.rules.old_school.rout import known_morale
from combat.rules.old_school.skirmish import Skirmish


def vitals(state: TableState, one: Adventurer) -> Vitals:
    rules, scene = state.campaign.rules, state.board.scene
    dropped = scene.dropped.get(one.id, ()) if isinstance(scene, Skirmish) else ()
    marks = {
        "retainer" if one.retainer else "ally": one.npc,
        "leader": one.leader,
        "mounted": one.mount,
        "hurt": one.hp_lost and not one.down and (one.transient or one.max_hp is None),
        **{f"{weapon} dropped": True for weapon in dropped},
    }
    facts = {
        "AC": None if one.ac is None else shown_ac(one.ac, rules),
        **({"THAC0": flip_scale(one.bonus)} if descends(rules) else {"Att": f"{one.bonus:+}"}),
        "HD": one.hd if one.transient else None,
        "ML": known_morale([one]),
    }
    return Vitals(
        (Track("Hp", one.hp, one.max_hp),) if one.max_hp else (),
        tuple(mark for mark, holds in marks.items() if holds),
        tuple(f"{name} {value}" for name, value in facts.items() if value is not None),
    )


def sheet(state: TableState, one: Adventurer) -> object:
    rules = state.campaign.rules
    return {
        "id": one.id,
        "who": " ".join(filter(None, (one.alignment, one.kindred, one.calling))),
        "numbers": [
            ("Level", one.level),
            ("AC", None if one.ac is None else shown_ac(one.ac, rules)),
            ("THAC0", flip_scale(one.bonus)) if descends(rules) else ("Attack", f"{one.bonus:+}"),
            ("Damage", f"{one.damage_bonus:+}"),
        ],
        "saves": [
            (name, getattr(one, field))
            for field, name in save_names(state.system.key).items()
            if getattr(one, field)
        ],
        "xp": one.xp,
        "next_level": threshold(one),
        "arms": [(arm.name, arm.line) for arm in (*one.weapons, one.shield) if arm]
        + [(stat_lines.write_attack(attack), "") for attack in one.attacks],
        "mount": one.mount,
        "conditions": one.conditions,
    }
