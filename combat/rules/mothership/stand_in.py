"""How a stand-in fights a Mothership round: it shoots back, reloads, and ducks when it is aimed at."""

from random import Random

from campaigns.engine.stand_ins import Known, Wishes, opponents, weighted
from campaigns.games.mothership.spacers import Cover, Spacer, Weapon
from combat.rules.mothership.declarations import MOVE_ONLY, arms, attack_with, reloading

_TOO_STRESSED = 8  # to risk more on a try for Priority


def choose(known: Known, random: Random) -> Wishes:
    me = known.board.get(known.prompt.who, Spacer)
    enemies = opponents(known, me)
    threats = [id for id in enemies if id in known.answers and me.id in known.answers[id].victims]
    favourite, loaded = arms(me)[0], [weapon for weapon in arms(me) if not weapon.empty]
    reload = next((reloading(weapon) for weapon in me.weapons if weapon.can_reload), MOVE_ONLY)
    if not enemies:
        return {"action": reload}
    if not loaded or (favourite.empty and favourite.can_reload and random.random() < 0.6):
        return {"action": reload, "move": _cover(known, me, random)}
    weapon = loaded[0] if random.random() < 0.8 else random.choice(loaded)
    in_danger = bool(threats or me.wounds or me.health_lost)
    ducks = not weapon.melee and random.random() < (0.6 if in_danger else 0.15)
    hurries = bool(threats) and me.stress < _TOO_STRESSED and random.random() < 0.5
    return {
        "action": attack_with(weapon),
        "target": weighted(random, {id: 4 if id in threats else 1 for id in enemies}),
        "targets": random.sample(enemies, min(len(enemies), max(1, weapon.targets))),
        "move": _cover(known, me, random) if ducks else "",
        "priority": "on" if hurries else "",
        "skill": str(_skill(me, weapon)),
    }


def _cover(known: Known, me: Spacer, random: Random) -> str:
    offered = [cover for cover in known.offered("move") if cover in set(Cover) - {Cover.NONE}]
    return random.choice(offered) if offered and me.cover is Cover.NONE else ""


def _skill(me: Spacer, weapon: Weapon) -> int:
    """Only a skill that plainly applies, since a stand-in cannot argue for one."""
    plain = "hand-to-hand" if weapon.melee else "firearms"
    return max((skill.bonus for skill in me.skills if skill.name.lower().startswith(plain)), default=0)
