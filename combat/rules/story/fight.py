"""A fight in any game, told as a story: who was in it, the moments that mattered, and how it ended."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from campaigns.engine.result_cards import Mood
from campaigns.engine.stories.deeds import HARM, Actor, Deed
from campaigns.engine.stories.naming import Names, Tally, number_word
from campaigns.engine.stories.nerves import panics_and_saves
from campaigns.engine.stories.telling import (
    Account,
    Highlight,
    Sentence,
    Wordings,
    chosen,
    how_long,
    joined,
    rounds_in_words,
    runs,
    sentence,
)
from campaigns.engine.words import listed
from combat.rules.story.blows import MANOEUVRES, BlowWords, Fall
from combat.rules.story.reading import Reading, without_mistakes
from combat.rules.story.spells import spells

LONG_FALL = 4  # hits

_WEIGHT_OF_A_HIT = {
    "perfect parry": 74,
    "parry": 62,
    "brace": 62,
    "late parry": 48,
    "split": 48,
    "critical": 44,
    "charge": 42,
    "throw": 34,
}
_WEIGHT_OF_A_NEAR_THING = {
    ("block", "broken"): 50,
    ("block", ""): 30,
    ("miss", "critical"): 26,
    ("miss", "armour"): 28,
    ("miss", "cover"): 28,
    ("empty", ""): 40,
}


def tell_fight(account: Account, called: str) -> list[Sentence]:
    """`called` is what the game calls the players' side: a party, or a crew."""
    return _Fight(replace(account, deeds=without_mistakes(account.deeds)), called).story()


def _mood(one: Actor, *, fares_well: bool = False) -> Mood:
    return "good" if one.ours is fares_well else "bad"


def _victim(deed: Deed) -> Actor:
    return deed.whom if deed.verb == "hit" else deed.who


class _Fight:
    def __init__(self, account: Account, called: str) -> None:
        self.account, self.deeds, self.called = account, account.deeds, called
        self.read, self.names = Reading(self.deeds), Names(self.deeds)
        self.pick, self.tally = Wordings(account.seed), Tally(self.names, list(self.read.out))
        self.words = BlowWords(self.names, self.tally, self.pick)
        self.foes = [one for one in self.names.actors.values() if not one.ours]

    def story(self) -> list[Sentence]:
        every = [
            *self._comings_and_goings(),
            *self._foes_falls(),
            *self._friends_falls(),
            *self._harms(),
            *spells(self.account, self.read, self.words),
            *panics_and_saves(self.account),
        ]
        losses = [
            one for one in every if one.topic in ("foe falls", "flight") and one.at >= self.account.since
        ]
        # Whatever else is cut, the story has the foes' last loss.
        last = max(losses, key=lambda loss: loss.at, default=None)
        highlights = chosen(self.account, (replace(one, weight=200) if one is last else one for one in every))
        if (end := self.account.end) is None and not highlights:
            return []
        opening = sentence(self.account.since, self._opening())
        told = joined(self.account, highlights, self.pick)
        if end is None:
            return [opening, *told]
        is_whole = {loss.at for loss in losses} <= {one.at for one in highlights}
        return [opening, *told, *(sentence(end, clause) for clause in self._ending(end, is_whole))]

    def _opening(self) -> str:
        since, first_act = self.account.since, self.read.first_act
        first = [foe for foe in self.foes if self.read.entered.get(foe.id, 0) < max(since, first_act)]
        if since > first_act:
            gone = Reading(self.deeds[:since]).out
            left = self.names(*(foe for foe in first if foe.id not in gone))
            return f"the fight went on, against {left}" if left else "the fight went on"
        if not first:
            return "a fight broke out"
        fought = self.pick("opening", "fought", "faced", "clashed with")
        return f"the {self.called} {fought} {self.names(*first)}"

    def _comings_and_goings(self) -> Iterator[Highlight]:
        for at, alike in runs(self.account, "enter"):
            new = [deed.who for deed in alike if self.read.entered[deed.who.id] >= at]
            if new and at > self.read.first_act:
                yield Highlight(at, 96, "arrival", partial(self._arrival, new), "bad")
        for at, alike in runs(self.account, "flee"):
            runners = [deed.who for deed in alike]
            yield Highlight(at, 110, "flight", partial(self._flight, runners), _mood(runners[0]))
        for at, alike in runs(self.account, "hold"):
            holders = [deed.who for deed in alike]
            yield Highlight(at, 42, "hold", partial(self._hold, holders), _mood(holders[0], fares_well=True))
        for at, deed in enumerate(self.deeds):
            if deed.verb == "rise" and not (
                deed.who.ours and self.read.fall_before(at) >= self.account.since
            ):
                say = partial(self._rise, deed.who)
                yield Highlight(at, 100, "rise", say, _mood(deed.who, fares_well=True))

    def _arrival(self, foes: Sequence[Actor]) -> str:
        is_more = len(self.names.by_kind(foes)) == 1 and self.names.is_met(foes[0])
        newcomers, noun = self.names(*foes), self.names.noun(foes[0], len(foes))
        if is_more:
            newcomers = f"another {noun}" if len(foes) == 1 else f"{number_word(len(foes))} more {noun}"
        return f"{newcomers} {self.pick('arrival', 'appeared', 'came on the scene')}"

    def _flight(self, runners: Sequence[Actor]) -> str:
        return f"{self.tally(*runners)} {self.pick('flight', 'broke and ran', 'lost heart and fled')}"

    def _hold(self, holders: Sequence[Actor]) -> str:
        kinds = self.names.by_kind(holders)
        who = listed(f"the {self.names.noun(one, 2)}" if rest else self.names(one) for one, *rest in kinds)
        return f"{who} might have run, but stood firm"

    def _rise(self, one: Actor) -> str:
        return f"{self.names(one)} got up again"

    def _foes_falls(self) -> Iterator[Highlight]:
        """Plain falls in a mob are summed up, for as long as that keeps the story in order."""
        toll: dict[int, Fall] = {}
        strikers: set[str] = set()
        for at, deed in enumerate(self.deeds):
            blows = self.read.causes.get(at, [])
            foe_falls = deed.verb == "fall" and not deed.who.ours
            is_own = foe_falls and at not in self.read.folded
            is_plain = not deed.means and not (len(blows) == 1 and blows[0].how in MANOEUVRES)
            in_toll = is_own and is_plain and bool(self.names.mob(deed.who))
            turns = (
                (foe_falls and not in_toll)
                or deed.verb in ("flee", "enter")
                or (deed.verb == "fall" and deed.who.id in strikers)
                or (deed.verb == "rise" and not deed.who.ours)
            )
            if toll and (turns or at == self.account.since):
                yield self._toll(toll)
                toll, strikers = {}, set()
            if in_toll:
                toll[at] = deed.who, blows
                strikers.update(blow.who.id for blow in blows)
            elif is_own:
                is_lone = not self.names.mob(deed.who)
                hits = sum(hit < at for hit in self.read.hits[deed.who.id])
                shown = hits if is_lone and hits >= LONG_FALL else 0
                say = partial(self.words.foe_falls, deed.who, blows, deed.means, shown)
                yield Highlight(at, 125 if is_lone else 92, "foe falls", say, "good", is_timeless=bool(shown))
        if toll:
            yield self._toll(toll)

    def _toll(self, toll: dict[int, Fall]) -> Highlight:
        say = partial(self.words.toll, list(toll.values()))
        return Highlight(max(toll), 88 + 2 * min(len(toll), 10), "foe falls", say, "good", min(toll))

    def _friends_falls(self) -> Iterator[Highlight]:
        """Of someone who kept getting up, it tells only the first fall, and any that was the last."""
        rounds, fallen = self.account.rounds, set()
        for at, deed in enumerate(self.deeds):
            if deed.verb != "fall" or not deed.who.ours or at < self.account.since:
                continue
            rise = self.read.rises.get(at)
            if rise is None or deed.who.id not in fallen:
                spent = None if rise is None else rounds[rise] - rounds[at]
                cure = self.read.cures.get(at)
                say = partial(self.words.friend_falls, deed, self.read.causes[at], spent, cure)
                topic = "friend stays down" if rise is None else "friend falls"
                yield Highlight(at, 130 if rise is None else 90, topic, say, "bad")
            fallen.add(deed.who.id)

    def _harms(self) -> Iterator[Highlight]:
        """Blows that brought nobody down. That someone was nearly down is news only if they never fell."""
        first = next((at for at, deed in enumerate(self.deeds) if deed.verb in HARM), None)
        low = {deed.who.id for deed in self.deeds if deed.verb == "fall"}
        for at, deed in enumerate(self.deeds):
            victim, blows = _victim(deed), self.read.causes.get(at, [])
            if weight := _WEIGHT_OF_A_NEAR_THING.get((deed.verb, deed.how)):
                mood = _mood(deed.who, fares_well=(deed.verb, deed.how) == ("block", ""))
                yield Highlight(at, weight, deed.verb, partial(self.words.near_thing, deed), mood)
            if deed.verb not in ("hit", "hurt", "wound") or at in self.read.folded:
                continue
            is_close, mood = victim.low and victim.id not in low, _mood(victim)
            if deed.verb == "wound":
                say = partial(self.words.wound, deed, blows, self.read.injuries[at])
                yield Highlight(at, (78 if victim.ours else 46) + 10 * is_close, f"wound {mood}", say, mood)
            elif deed.verb == "hit" and (is_close or deed.how or not victim.low):
                weight = 70 if is_close else _WEIGHT_OF_A_HIT.get(deed.how, 36 if at == first else 25)
                say = partial(self.words.hit, deed, first=at == first)
                yield Highlight(at, weight, "low" if is_close else deed.how or "hit", say, mood)
            elif is_close:
                yield Highlight(at, 70, "low", partial(self.words.nearly_down, deed, blows), mood)
            if victim.low:
                low.add(victim.id)

    def _ending(self, end: int, is_whole: bool) -> Iterator[str]:
        """`is_whole` says that the story has told of every foe who fell or fled."""
        standing = [deed.who for deed in self.deeds if deed.verb == "standing"]
        lying = [deed.who for deed in self.deeds if deed.verb == "lying"]
        left, played = [one for one in standing if not one.ours], self.deeds[end].number
        after = f"after {rounds_in_words(played)}" if played else "in the end"
        fell, fled = (
            [deed.who for deed in self.read.out.values() if deed.verb == verb and not deed.who.ours]
            for verb in ("fall", "flee")
        )
        is_rout = len(fell) == len(self.foes)
        if not (is_whole or is_rout):
            fates = ((Tally(self.names, ())(*some), fate) for some, fate in ((fell, "fell"), (fled, "fled")))
            if losses := ", and ".join(f"{who} {fate}" for who, fate in fates if who):
                yield f"{'in the end' if 'all ' in losses else 'in all'}, {losses}"
        if lying and len(left) == len(standing):
            yield f"{after}, none of the {self.called} was left standing"
            return
        if left:
            over = f"{after}, the fight ended with {self.names(*left)} still standing"
        elif is_rout and not is_whole:
            over = f"{after}, not one foe was left standing"
        else:
            over = how_long("the fight", played, self.pick) or "that ended the fight"
        hurt = {_victim(deed).ours for deed in self.deeds if deed.verb in HARM}
        if lying:
            yield over
            yield f"{self.names(*lying)} {'was' if len(lying) == 1 else 'were'} still down at the end"
        elif True not in hurt:
            yield f"{over}, and {f'none of the {self.called}' if hurt else 'nobody'} was hurt"
        else:
            yield over
