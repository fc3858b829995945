"""How a stand-in fights an old-school round: it heals the badly hurt, spends spells sparingly, or strikes."""

from random import Random

from campaigns.engine.stand_ins import Known, Wishes, opponents, weighted
from campaigns.games.old_school.adventurers import Adventurer
from combat.rules.old_school import castable
from combat.rules.old_school.wielding import UNARMED

IDLING = "Keeps watch"
_CROWD = 3  # how many it expects to catch with a spell that has no limit


def choose(known: Known, random: Random) -> Wishes:
    me = known.board.get(known.prompt.key, Adventurer)
    enemies = opponents(known, me)
    if spell := _healing(known, me, random) or _blast(known, me, enemies, random):
        return spell
    if "recover" in known.offered("action") and known.offered("weapon") == [UNARMED]:
        return {"action": "recover"}
    if not enemies:
        return {"action": "other", "text": IDLING}
    # The first in line are likeliest, so that stand-ins tend to finish a foe off together.
    target = weighted(random, {id: 1 / place for place, id in enumerate(enemies, 1)})
    return {"action": "attack", "target": target}


def is_badly_hurt(fighter: Adventurer) -> bool:
    return fighter.max_hp is not None and fighter.hp * 2 <= fighter.max_hp


def _healing(known: Known, me: Adventurer, random: Random) -> Wishes:
    spells = [spell for spell in me.spells if spell.healing and spell.name in known.offered("spell")]
    hurt = [ally for ally in known.board.all(Adventurer) if ally.side is me.side and is_badly_hurt(ally)]
    if not (spells and hurt):
        return {}
    worst = min(hurt, key=lambda ally: ally.hp)
    if not worst.down and random.random() < 0.3:
        return {}
    return {"action": "spell", "spell": spells[0].name, "target": worst.id, "targets": worst.id}


def _blast(known: Known, me: Adventurer, enemies: list[str], random: Random) -> Wishes:
    spells = [spell for spell in me.spells if spell.damage and spell.name in known.offered("spell")]
    if not (spells and enemies) or random.random() < 0.65:
        return {}
    spell = random.choice(spells)
    caught = random.sample(enemies, min(len(enemies), castable.most_targets(spell) or _CROWD))
    return {"action": "spell", "spell": spell.name, "target": caught[0], "targets": caught}
