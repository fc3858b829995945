"""Foes kept for any later fight, in any game."""

from collections.abc import Iterable, Iterator

from django.db.models import QuerySet
from django.db.models.functions import Lower
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.creatures import Creature, Side
from campaigns.engine.refusal import Refused
from campaigns.games.mobs import Mob, mobs_in, regrouped
from campaigns.models import Campaign
from campaigns.table import registry
from campaigns.table.boards import read_board, write_board
from combat.models import Beast


def _kind(creature: type[Creature]) -> str:
    return str(creature.__struct_config__.tag)


def beasts(campaign: Campaign) -> QuerySet[Beast]:
    """Those that the campaign's present game can use."""
    kind = _kind(registry.systems[campaign.system].creature)
    return Beast.objects.filter(campaign=campaign, kind=kind).order_by(Lower("name"), "id")


def names(campaign: Campaign) -> list[str]:
    return list(beasts(campaign).values_list("name", flat=True))


def choices(campaign: Campaign) -> list[tuple[str, str]]:
    """Each beast's id, and its name with its usual number."""
    counts = ((beast, mob_of(beast).count) for beast in beasts(campaign))
    return [(beast.id, f"{beast.name} ×{count}" if count > 1 else beast.name) for beast, count in counts]


def mob_of(beast: Beast) -> Mob:
    return mobs_in(read_board(beast.sheet).all(Creature))[0]


def creature_of(beast: Beast) -> Creature:
    return mob_of(beast).foe


def portrayed_by(campaign: Campaign, key: str) -> Iterator[str]:
    for beast in Beast.objects.filter(campaign=campaign, sheet__contains=key):
        if creature_of(beast).portrait == key:
            yield f"the portrait of {beast.name} in the bestiary"


def copies(campaign: Campaign, id: str, count: int | None, *, hidden: bool = False, group: str = "") -> Mob:
    """A mob of that beast, for a fight. With no count, it is as large as the one that was kept."""
    if (beast := beasts(campaign).filter(id=id).first()) is None:
        raise Refused("That is no longer in the bestiary.", "beast")
    mob = mob_of(beast)
    foe = replace(mob.foe, group=group or mob.foe.group or mob.foe.name, hidden=hidden)
    return replace(mob, foe=foe, count=count or mob.count)


def _as_kept(mob: Mob) -> str:
    """The sheet to store for a mob: unhurt, and without what belongs to one fight."""
    blank = type(mob.foe)(id="", name="", side=Side.FOES)
    of_one_fight = ("side", "on_stage", "hidden", "labelled", "from_round", "conditions", "effects")
    foe = replace(mob.foe.restored(), **{name: getattr(blank, name) for name in of_one_fight})
    members = replace(mob, foe=foe, count=min(mob.count, limits.CREATURES)).members
    return write_board([replace(member, id=f"foe-{n}") for n, member in enumerate(members)])


def keep(campaign: Campaign, creatures: Iterable[Creature]) -> tuple[list[str], list[str]]:
    return keep_mobs(campaign, map(Mob, creatures))


def keep_mobs(campaign: Campaign, mobs: Iterable[Mob]) -> tuple[list[str], list[str]]:
    """Adds mobs to the bestiary. Returns the names added, and those skipped as already there."""
    entries = Beast.objects.filter(campaign=campaign).values_list("kind", "name")
    taken = {(kind, name.casefold()) for kind, name in entries}
    added, already_there = [], []
    for mob in mobs:
        kind, name = _kind(type(mob.foe)), mob.foe.name
        if (kind, name.casefold()) in taken:
            already_there.append(name)
        else:
            taken.add((kind, name.casefold()))
            added.append(Beast(campaign=campaign, name=name, kind=kind, sheet=_as_kept(mob)))
    Beast.objects.bulk_create(added)
    return [beast.name for beast in added], already_there


def store(beast: Beast, mob: Mob) -> None:
    beast.name, beast.sheet = mob.foe.name, _as_kept(mob)
    beast.save()


def rewrite(campaign: Campaign, beast: Beast | None, mob: Mob) -> None:
    """Changes an entry, or with None makes one."""
    others = beasts(campaign).exclude(id=beast.id if beast else "")
    if mob.foe.name.casefold() in map(str.casefold, others.values_list("name", flat=True)):
        raise Refused(f"The bestiary already has {mob.foe.name}.", "name")
    if beast and beast.name != mob.foe.name:
        mobs = [mob_of(other) for other in others]
        foe, *rest = regrouped(creature_of(beast), mob.foe, [other.foe for other in mobs])
        mob = replace(mob, foe=foe)
        for other, old, new in zip(others, mobs, rest, strict=True):
            if new != old.foe:
                store(other, replace(old, foe=new))
    store(beast or Beast(campaign=campaign, kind=_kind(type(mob.foe))), mob)
