"""A ship combat told as a story: what each side was after, the hits that mattered, and who gave way."""

from collections.abc import Iterator, Sequence
from functools import partial

from campaigns.engine.stories.deeds import Actor, Deed
from campaigns.engine.stories.naming import Names, Tally, possessive, row_name
from campaigns.engine.stories.panics_and_saves import panics_and_saves
from campaigns.engine.stories.telling import (
    Account,
    Highlight,
    Sentence,
    chosen,
    how_long,
    joined,
    rounds_in_words,
    runs,
    sentence,
)
from campaigns.engine.wordings import Wordings
from campaigns.engine.words import in_turn, listed, number_word
from ships.rules.ship_combat.scene import Intent

MOST_GROUPS = 3  # of ships that fared differently, in one sentence

_WANTS = {
    Intent.ESCAPE: "to get away",
    Intent.BOARD: "to board",
    Intent.DISABLE: "to disable {other}",
    Intent.SURRENDER: "to force a surrender",
    Intent.DUMP: "to make {other} dump cargo",
}
_GIVES = {
    Intent.ESCAPE: "{loser} gave way, and {winner} escaped",
    Intent.BOARD: "{loser} gave way, and {winner} sent a boarding party across",
    Intent.DISABLE: "{loser} gave way, and {was} disabled by {winner}",
    Intent.SURRENDER: "{loser} surrendered to {winner}",
    Intent.DUMP: "{loser} gave way, and dumped cargo for {winner}",
}


def _rows(hits: Sequence[Deed]) -> str:
    """The names of the first few kinds of damage that these hits did."""
    return ", ".join(list(dict.fromkeys(filter(None, (row_name(hit.means) for hit in hits))))[:MOST_GROUPS])


def tell_combat(account: Account) -> list[Sentence]:
    return _Combat(account).story()


class _Combat:
    def __init__(self, account: Account) -> None:
        self.account, self.deeds = account, account.deeds
        self.names, self.pick = Names(account.deeds, ships=True), Wordings(account.seed)
        self.tally = Tally(self.names, [deed.who.id for deed in self.deeds if deed.verb == "wreck"])
        self.entered: dict[str, int] = {}  # the round in which each ship did
        self.escaped: dict[str, int] = {}
        self.has_held = False  # whether a deadlock has been told
        for at, deed in enumerate(self.deeds):
            if deed.verb == "enter":
                self.entered.setdefault(deed.who.id, account.rounds[at])
            elif deed.verb == "flee":
                self.escaped[deed.who.id] = account.rounds[at]

    def story(self) -> list[Sentence]:
        every = [*self._aims(), *self._exchanges(), *self._turning_points(), *panics_and_saves(self.account)]
        highlights, end = chosen(self.account, every), self.account.end
        if end is None and not highlights:
            return []
        told = [sentence(self.account.since, self._opening()), *joined(self.account, highlights, self.pick)]
        if end is not None and (ending := self._ending(end)):
            told.append(sentence(end, ending))
        return told

    def _opening(self) -> str:
        ships = [ship for id, ship in self.names.actors.items() if self.entered.get(id, 1) <= 1]
        ours, theirs = (self.names(*(ship for ship in ships if ship.ours is side)) for side in (True, False))
        if self.account.since and self.account.rounds[self.account.since - 1]:
            return f"the battle between {listed(filter(None, (ours, theirs)))} went on"
        if not (ours and theirs):
            return f"{ours or theirs} opened fire on each other"
        return self.pick(
            "opening", f"{ours} traded fire with {theirs}", f"it came to a battle between {ours} and {theirs}"
        )

    def _aims(self) -> Iterator[Highlight]:
        """What ships were after, when that was new, and any attack that went very well or very badly."""
        wanted: dict[str, str] = {}
        for at, aims in runs(self.account, "aim"):
            new = [aim for aim in aims if wanted.get(aim.who.id) != aim.how and aim.how in _WANTS]
            if new:
                yield Highlight(at, 50 if wanted else 90, "aims", partial(self._wants, new, bool(wanted)))
            wanted |= {aim.who.id: aim.how for aim in aims}
        for at, deed in enumerate(self.deeds):
            if deed.verb in ("hit", "miss") and (deed.who.ours or deed.whom.ours):
                good = (deed.verb == "hit") is deed.who.ours
                yield Highlight(at, 46, deed.verb, partial(self._critical, deed), "good" if good else "bad")

    def _wants(self, aims: Sequence[Deed], changed: bool) -> str:
        alike: dict[str, list[Deed]] = {}
        for aim in sorted(aims, key=lambda aim: not aim.who.ours):
            alike.setdefault(aim.how, []).append(aim)
        parts: list[str] = []
        said: set[str] = set()  # the subject of the part before
        for intent, same in list(alike.items())[:MOST_GROUPS]:
            targets = {aim.whom.id for aim in same}
            other = "it" if targets == said and len(said) == 1 else self.names(*(aim.whom for aim in same))
            want, said = _WANTS[Intent(intent)].format(other=other), {aim.who.id for aim in same}
            verb = "" if parts else " now meant" if changed else self.pick("meant", " meant", " wanted")
            parts.append(f"{self.names(*(aim.who for aim in same))}{verb} {want}")
        return in_turn(parts)

    def _critical(self, deed: Deed) -> str:
        ship, target = self.names(deed.who), self.names(deed.whom)
        if deed.verb == "hit":
            return f"{ship} lined up a perfect shot on {target}"
        return f"{possessive(ship)} attack on {target} went badly wrong"

    def _exchanges(self) -> Iterator[Highlight]:
        """Each time that hits landed: as a round opened, or on those who would not give way."""
        volleys: dict[tuple[int, str], list[int]] = {}
        for at, deed in enumerate(self.deeds):
            if deed.verb in ("damage", "refuse") and at >= self.account.since:
                volleys.setdefault((self.account.rounds[at], deed.how), []).append(at)
        low: set[str] = set()
        for (round, occasion), places in volleys.items():
            deeds = [self.deeds[at] for at in places]
            wrecks = {self.deeds[at + 1].who.id for at in places if self._is_fatal(at)}
            hits = [deed for deed in deeds if deed.verb == "damage" and deed.who.id not in wrecks]
            newly_low = [hit.who for hit in hits if hit.who.low and hit.who.id not in low][-1:]
            low |= {ship.id for ship in newly_low}
            firm = [deed for deed in deeds if deed.verb == "refuse"]
            if hits or firm:
                weight = 80 if newly_low else 74 if firm else 30 if round == 1 else 40
                say = partial(self._exchange, hits, firm, newly_low)
                yield Highlight(places[0], weight, f"hits {occasion}", say)

    def _is_fatal(self, at: int) -> bool:
        return at + 1 < len(self.deeds) and self.deeds[at + 1].verb == "wreck"

    def _exchange(self, hits: Sequence[Deed], firm: Sequence[Deed], low: Sequence[Actor]) -> str:
        taken = self._taken(hits)
        if low:
            taken += f", and that left {self.names(*low)} close to breaking up"
        if not firm:
            return taken
        refusers = {deed.who.id: deed.who for deed in firm}
        if all(deed.whom.id in refusers for deed in firm):
            stand = self.pick("firm", "neither side would give way", "neither side backed down")
            stand, self.has_held = "both sides held firm again" if self.has_held else stand, True
        else:
            stand = f"{self.names(*refusers.values())} would not give way"
            if len(refusers) == 1 and {hit.who.id for hit in hits} == set(refusers):
                return f"{stand}, and took {taken.partition(' took ')[2]}"
        return f"{stand}: {taken}" if taken else stand

    def _taken(self, hits: Sequence[Deed]) -> str:
        """Gives "the Freighter took two hits (hull breach), and the Patrol one"."""
        by_ship: dict[str, list[Deed]] = {}
        for hit in sorted(hits, key=lambda hit: not hit.who.ours):
            by_ship.setdefault(hit.who.id, []).append(hit)
        alike: dict[tuple[str, int], list[Deed]] = {}
        for id, theirs in by_ship.items():
            alike.setdefault((id if theirs[0].who.ours else "", len(theirs)), []).extend(theirs)
        parts: list[str] = []
        for (own, count), theirs in list(alike.items())[:MOST_GROUPS]:
            ships, each = self.names(*(hit.who for hit in theirs)), " each" if len(theirs) > count else ""
            named = f" ({rows})" if (own or len(by_ship) == 1) and (rows := _rows(theirs)) else ""
            if not parts:
                when = " in the opening fire" if theirs[0].how == "opening" else ""
                parts.append(
                    f"{ships} took {number_word(count)} {'hits' if count > 1 else 'hit'}{each}{when}{named}"
                )
            elif len(alike) == 2 and len({count for _, count in alike}) == 1:
                return f"{parts[0]}, as did {ships}{named}"
            else:
                parts.append(f"{ships} {number_word(count)}{each}{named}")
        return in_turn(parts)

    def _turning_points(self) -> Iterator[Highlight]:
        wrecks: dict[tuple[int, str], list[int]] = {}
        for at, deed in enumerate(self.deeds):
            if deed.verb == "wreck":
                wrecks.setdefault((self.account.rounds[at], deed.how), []).append(at)
            elif deed.verb == "quit":
                yield Highlight(at, 130, "quit", partial(self._gave_up, deed.who))
        for places in wrecks.values():
            ships = [self.deeds[at].who for at in places]
            yield Highlight(places[-1], 120, "wreck", partial(self._wrecked, ships))
        for at, wins in runs(self.account, "win", lambda deed: (deed.how, deed.means)):
            round = self.account.rounds[at]
            in_vain = wins[0].how == Intent.ESCAPE and any(
                self.escaped.get(win.who.id) != round for win in wins
            )
            yield Highlight(at, 45 if in_vain else 130, "win", partial(self._given, wins, in_vain))
        for at, entries in runs(self.account, "enter"):
            round = self.account.rounds[at]
            if new := [deed.who for deed in entries if 1 < round == self.entered[deed.who.id]]:
                yield Highlight(at, 86, "arrival", partial(self._arrived, new))

    def _gave_up(self, ship: Actor) -> str:
        return f"{self.names(ship)} gave up"

    def _arrived(self, ships: Sequence[Actor]) -> str:
        return f"{self.names(*ships)} joined the battle"

    def _wrecked(self, ships: Sequence[Actor]) -> str:
        return f"{self.tally(*ships)} {'was' if len(ships) == 1 else 'were'} destroyed"

    def _given(self, wins: Sequence[Deed], in_vain: bool) -> str:
        winner, loser = self.names(*(win.who for win in wins)), self.names(*(win.whom for win in wins))
        if wins[0].how not in _GIVES:
            return f"{loser} gave in to {winner}" + (f": “{wins[0].means}”" if wins[0].means else "")
        was = "was" if len({win.whom.id for win in wins}) == 1 else "were"
        if in_vain:
            return f"{loser} {was} ready to let {winner} go, but not every ship was"
        return _GIVES[Intent(wins[0].how)].format(winner=winner, loser=loser, was=was)

    def _ending(self, end: int) -> str:
        played = self.deeds[end].number
        settling = (deed for deed in self.deeds if deed.verb in ("win", "flee", "wreck", "quit"))
        if played and all(deed.how == Intent.ESCAPE for deed in settling):
            return f"after {rounds_in_words(played)}, the battle ended with nothing settled"
        return how_long("the battle", played, self.pick)
