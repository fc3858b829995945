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
    """For the place of each chief, that of their likeliest followers."""
    foes = {
        place: entry
        for place, entry in enumerate(entries)
        if entry.kind is Kind.FOE and entry.game is Game.OLD_SCHOOL
    }
    words = {place: _words(entry.name) for place, entry in foes.items()}
    titles = _TITLES.union(*(_words(entry.leader_name) for entry in foes.values()))
    chiefs = {
        place
        for place, entry in foes.items()
        if (entry.count or 1) == 1 and (entry.leader or words[place] & titles)
    }
    found = {}
    for chief in (place for place in chiefs if not (foes[place].leader and foes[place].group)):
        kin = [place for place in foes if words[place] <= words[chief] and place not in chiefs]
        beside = [
            place
            for place in (chief - 1, chief + 1)
            if place in foes
            and place not in chiefs
            and ((foes[place].count or 1) > 1 or foes[place].leader_name)
        ]
        if mobs := sorted(kin, key=lambda place: abs(place - chief)) or beside:
            found[chief] = mobs[0]
    return found


def leading(chief: Entry, mob: Entry) -> Entry:
    morale = mob.leader_morale if chief.morale is None else chief.morale
    return replace(chief, group=mob.group or mob.name, leader=True, morale=morale)
