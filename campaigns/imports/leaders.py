"""Which pasted foes look like the leaders of others."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.imports.readers.entries import Entry, Game, Kind
from campaigns.imports.readers.names import singular

_TITLES = {
    *("alpha", "boss", "captain", "chief", "chieftain", "commander", "elder", "king", "leader"),
    *("lieutenant", "lord", "matriarch", "patriarch", "queen", "sergeant", "warchief", "warlord"),
}


def _words(name: str) -> set[str]:
    return {singular(word) for word in re.findall(r"\w+", name.casefold())}


def mobs_to_lead(entries: Sequence[Entry]) -> dict[int, int]:
    """For the index of each entry that looks like a chief, the index of its likeliest followers."""
    foes = {
        index: entry
        for index, entry in enumerate(entries)
        if entry.kind is Kind.FOE and entry.game is Game.OLD_SCHOOL
    }
    words = {index: _words(entry.name) for index, entry in foes.items()}
    titles = _TITLES.union(*(_words(entry.leader_name) for entry in foes.values()))
    chiefs = {
        index
        for index, entry in foes.items()
        if (entry.count or 1) == 1 and (entry.leader or words[index] & titles)
    }
    found = {}
    for chief in (index for index in chiefs if not (foes[index].leader and foes[index].group)):
        kin = [index for index in foes if words[index] <= words[chief] and index not in chiefs]
        beside = [
            index
            for index in (chief - 1, chief + 1)
            if index in foes
            and index not in chiefs
            and ((foes[index].count or 1) > 1 or foes[index].leader_name)
        ]
        if mobs := sorted(kin, key=lambda index: abs(index - chief)) or beside:
            found[chief] = mobs[0]
    return found


def leading(chief: Entry, mob: Entry) -> Entry:
    """The chief as the leader of the mob's group."""
    morale = mob.leader_morale if chief.morale is None else chief.morale
    return replace(chief, group=mob.group or mob.name, leader=True, morale=morale)
