"""A hit on its way through cover and armour, and what it does on landing."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, Event, half_secret
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.result_cards import Gauge, ResultCard
from campaigns.engine.stories.deeds import Deed, Verb, actor, noting
from campaigns.engine.words import counted
from campaigns.games.mothership.spacers import Cover, Spacer, Weapon
from campaigns.games.mothership.wounds import RULE as WOUNDS
from campaigns.games.mothership.wounds import UNTYPED, Harm, death_save, wound_roll

RULE = "mothership#damage"

# Armour points and damage reduction.
COVER = {Cover.INSIGNIFICANT: (5, 0), Cover.LIGHT: (10, 0), Cover.HEAVY: (20, 5)}


class Hit(Struct, frozen=True):
    through: int = 0
    breaks_cover: bool = False
    breaks_armor: bool = False
    sum: str = ""
    seen: str = ""  # the same without the armour's numbers, for a hit on a foe
    harm: Harm = UNTYPED
    stopped_by: str = ""  # "cover" or "armour"


def judge_hit(damage: int, weapon: Weapon, target: Spacer, *, exposed: bool = False) -> Hit:
    """How much damage gets through the target's cover and armour, and which of those it destroys.

    The cover of a target that is `exposed` neither stops the hit nor is harmed by it.
    """
    hit = _through_layers(damage, weapon, replace(target, cover=Cover.NONE) if exposed else target)
    if exposed and target.cover is not Cover.NONE and not weapon.melee:
        why = "Firing has left them exposed, so cover does not count."
        hit = replace(hit, sum=f"{why} {hit.sum}".strip(), seen=f"{why} {hit.seen}".strip())
    return replace(hit, harm=Harm(weapon.wound, weapon.wound_edge))


def _through_layers(damage: int, weapon: Weapon, target: Spacer) -> Hit:
    left, breaks_cover, behind = max(0, damage), False, ""
    if target.cover is not Cover.NONE and not weapon.melee:
        points, reduction = COVER[target.cover]
        cover = f"{target.cover.capitalize()} cover ({_layer(points, reduction)})"
        if left - reduction < points:
            return Hit(sum=f"{cover} stops it.", seen=f"{cover} stops it.", stopped_by="cover")
        left, breaks_cover = left - reduction - points, True
        behind = f"{cover} is destroyed, leaving {left}. "
    left = max(0, left - target.reduction)
    armor = f"Armour ({_layer(target.armor, target.reduction)})"
    if not target.armor:
        reduced = f"Reduction {target.reduction} leaves {left}." if target.reduction else ""
        return Hit(left, breaks_cover, False, (behind + reduced).strip(), behind.strip())
    if left < target.armor and not weapon.anti_armor:
        told = f"{behind}{armor} stops it.", f"{behind}Armour stops it."
        return Hit(0, breaks_cover, False, *told, stopped_by="armour")
    left -= 0 if weapon.anti_armor else target.armor
    fate = "is ignored and destroyed" if weapon.anti_armor else "is destroyed"
    return Hit(
        left, breaks_cover, True, f"{behind}{armor} {fate}, leaving {left}.", f"{behind}Armour {fate}."
    )


def _layer(points: int, reduction: int) -> str:
    return f"AP {points}" + (f", reduction {reduction}" if reduction else "")


def land(target: Spacer, hits: Sequence[Hit], dice: Dice) -> tuple[Spacer, list[Harm]]:
    """The target after all of one beat's hits on it, and the cause of each Wound that they gave."""
    if any(hit.through for hit in hits):
        dice.number(target, "max_health", "Health")
    wounds: list[Harm] = []
    for hit in hits:
        before, target = target, target.hurt(hit.through)
        wounds += [hit.harm] * (target.wounds - before.wounds)
    cover = Cover.NONE if any(hit.breaks_cover for hit in hits) else target.cover
    armor = 0 if any(hit.breaks_armor for hit in hits) else target.armor
    return replace(target, cover=cover, armor=armor), wounds


def aftermath(
    after: Spacer,
    damage: int,
    wounds: Sequence[Harm],
    dice: Dice,
    rules: HouseRules,
    source: str = "",
    rule: str = WOUNDS,
    hits: int = 0,
) -> list[Event]:
    """The events for damage taken: Health lost, a d10 for each Wound, and a secret death save.

    It came from `source`, or else from that many hits.
    """
    name, how_many = after.name, counted(len(wounds), "Wound")
    health = f"Health {after.health} of {after.max_health}" if after.max_health else ""
    taken = f"{how_many} ({after.wounds} of {after.max_wounds})" if wounds else ""
    now = ", ".join(filter(None, [taken, health]))
    private = f"{name} takes {damage}{source}" + (f": {now}." if now else ".")
    public = f"{name} takes {how_many}{source}." if wounds else f"{name} is hurt{source}."
    mood = after.mood(fares_well=False)
    card = ResultCard(
        who=name,
        does=source.strip(),
        about=(after.id,),
        outcome=("Wound" if len(wounds) == 1 else how_many) if wounds else "Hurt",
        mood=mood,
        moment="wound" if wounds and not (after.transient and after.down) else "",
    )
    gauges = Gauge(after.id, "Health", after.health), Gauge(after.id, "Wounds", after.wounds)
    full = replace(card, outcome=card.outcome if wounds else f"Takes {damage}", gauges=gauges)
    full = replace(full, note=f"Takes {damage}." if wounds else "")
    events = [Event(EVERYONE, private, rule, "bad", "hurt", {"name": name, "damage": damage}, card=full)]
    if after.transient:
        events = list(half_secret(public, private, rule, card=card, full_card=full))
    verb: Verb = "fall" if after.down else "wound" if wounds else "hurt"
    how = "several" if len(wounds) > 1 else ""
    events[0] = noting(events[0], Deed(verb, actor(after), means=source and "bleeding", how=how, number=hits))
    for harm in wounds:
        events += wound_roll(after, dice, rules, harm)
    if after.down:
        data = {"name": name, "side": after.side.value}
        fall = ResultCard(who=name, about=(after.id,), outcome="Down", mood=mood, moment="fall")
        events.append(Event(EVERYONE, f"{name} is down.", WOUNDS, "grave", "down", data, card=fall))
    if after.down and after.is_character:
        events.append(death_save(after, dice))
    return events
