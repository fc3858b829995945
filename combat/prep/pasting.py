"""The bestiary and each prepared fight as places for imported foes."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.engine.mobs import Mob
from campaigns.table.live import Live
from campaigns.transfer import hooks
from campaigns.transfer.previews import mob_of
from campaigns.transfer.readers.entries import Entry
from campaigns.transfer.updating import mob_differences, updated_mob
from combat.prep import bestiary
from combat.prep.fights import Fight, fights_of, foes_in


def _keep(live: Live, entries: Sequence[Entry]) -> None:
    bestiary.keep_mobs(live.campaign, (mob_of(live, entry) for entry in entries))


def _update_beasts(live: Live, entries: Sequence[Entry]) -> None:
    beasts = {beast.name.casefold(): beast for beast in bestiary.beasts(live.campaign)}
    for entry in entries:
        if beast := beasts.get(entry.name.casefold()):
            bestiary.store(beast, updated_mob(bestiary.mob_of(beast), mob_of(live, entry), entry))
    _keep(live, entries)


def _beast_changes(live: Live, entry: Entry) -> list[str]:
    ids = {name.casefold(): id for id, name in bestiary.beasts(live.campaign).values_list("id", "name")}
    old = bestiary.mob_of(bestiary.beasts(live.campaign).get(id=ids[entry.name.casefold()]))
    return mob_differences(old, updated_mob(old, mob_of(live, entry), entry))


BESTIARY = hooks.Store(
    where="in the bestiary",
    knows=lambda live: hooks.by_name(set(bestiary.names(live.campaign))),
    add=_keep,
    update=_update_beasts,
    changes=_beast_changes,
    page="bestiary",
)


def _row_named(rows: Sequence[Mob], entry: Entry) -> Mob | None:
    return next((row for row in rows if row.foe.name.casefold() == entry.name.casefold()), None)


def prepared_fight(live: Live, plan_id: str) -> hooks.Store | None:
    if not (found := fights_of(live.campaign, id=plan_id)):
        return None

    def fight() -> Fight:
        return fights_of(live.campaign, id=plan_id)[0]

    def row_of(entry: Entry) -> Mob:
        mob = mob_of(live, entry)
        return replace(mob, foe=replace(mob.foe, group=mob.foe.group or mob.foe.name))

    def add(live: Live, entries: Sequence[Entry]) -> None:
        now = fight()
        now.save(foes_in([*now.rows, *map(row_of, entries)]))

    def update(live: Live, entries: Sequence[Entry]) -> None:
        now = fight()
        rows: list[Mob] = list(now.rows)
        for entry in entries:
            if old := _row_named(rows, entry):
                rows[rows.index(old)] = updated_mob(old, row_of(entry), entry)
            else:
                rows.append(row_of(entry))
        now.save(foes_in(rows))

    def changes(live: Live, entry: Entry) -> list[str]:
        old = _row_named(found[0].rows, entry)
        return mob_differences(old, updated_mob(old, row_of(entry), entry)) if old else []

    return hooks.Store(
        where=f"in {found[0].plan.name}",
        knows=lambda live: hooks.by_name({row.foe.name for row in found[0].rows}),
        add=add,
        update=update,
        changes=changes,
        page="fight",
        page_args=(plan_id,),
        repeats=True,
    )
