"""The bestiary and each prepared fight as places for imported foes."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.games.mobs import Mob
from campaigns.imports import plugins
from campaigns.imports.previews import mob_of
from campaigns.imports.readers.entries import Entry, Kind
from campaigns.imports.updating import mob_differences, updated_mob
from campaigns.table.state import TableState
from combat.prep import bestiary
from combat.prep.fights import Fight, fights_of, foes_in


def _keep(state: TableState, entries: Sequence[Entry]) -> None:
    bestiary.keep_mobs(state.campaign, (mob_of(state, entry) for entry in entries))


def _beast_ids(state: TableState) -> dict[str, str]:
    """By name, in lower case."""
    return {name.casefold(): id for id, name in bestiary.beasts(state.campaign).values_list("id", "name")}


def _update_beasts(state: TableState, entries: Sequence[Entry]) -> None:
    ids = _beast_ids(state)
    wanted = [ids.get(entry.name.casefold(), "") for entry in entries]
    beasts = bestiary.beasts(state.campaign).in_bulk(wanted)
    for entry, id in zip(entries, wanted, strict=True):
        if beast := beasts.get(id):
            bestiary.store(beast, updated_mob(bestiary.mob_of(beast), mob_of(state, entry), entry))
    if new := [entry for entry, id in zip(entries, wanted, strict=True) if not id]:
        _keep(state, new)


def _beast_changes(state: TableState, entry: Entry) -> list[str]:
    id = state.once(_beast_ids).get(entry.name.casefold())
    if (beast := bestiary.beasts(state.campaign).filter(id=id).first()) is None:
        return []
    old = bestiary.mob_of(beast)
    return mob_differences(old, updated_mob(old, mob_of(state, entry), entry))


BESTIARY = plugins.Store(
    kind=Kind.FOE,
    where="in the bestiary",
    duplicate_test=lambda state: plugins.has_name_among(set(bestiary.names(state.campaign))),
    add=_keep,
    update=_update_beasts,
    changes=_beast_changes,
    page="bestiary",
    in_parts=True,
)


def _row_named(rows: Sequence[Mob], entry: Entry) -> Mob | None:
    return next((row for row in rows if row.foe.name.casefold() == entry.name.casefold()), None)


def prepared_fight(state: TableState, plan_id: str) -> plugins.Store | None:
    if not (found := fights_of(state.campaign, id=plan_id)):
        return None

    def fight() -> Fight:
        return fights_of(state.campaign, id=plan_id)[0]

    def row_of(entry: Entry) -> Mob:
        mob = mob_of(state, entry)
        return replace(mob, foe=replace(mob.foe, group=mob.foe.group or mob.foe.name))

    def add(state: TableState, entries: Sequence[Entry]) -> None:
        current = fight()
        current.save(foes_in([*current.rows, *map(row_of, entries)]))

    def update(state: TableState, entries: Sequence[Entry]) -> None:
        current = fight()
        rows: list[Mob] = list(current.rows)
        for entry in entries:
            if old := _row_named(rows, entry):
                rows[rows.index(old)] = updated_mob(old, row_of(entry), entry)
            else:
                rows.append(row_of(entry))
        current.save(foes_in(rows))

    def changes(state: TableState, entry: Entry) -> list[str]:
        old = _row_named(found[0].rows, entry)
        return mob_differences(old, updated_mob(old, row_of(entry), entry)) if old else []

    return plugins.Store(
        kind=Kind.FOE,
        where=f"in {found[0].plan.name}",
        duplicate_test=lambda state: plugins.has_name_among({row.foe.name for row in found[0].rows}),
        add=add,
        update=update,
        changes=changes,
        page="fight",
        page_args=(plan_id,),
        repeats=True,
    )
