"""A fight in any game, told as a story: who was in it, the moments that mattered, and how it ended."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from campaigns.engine.result_cards import Mood
from campaigns.engine.stories.deeds import HARM, Actor, Deed
from campaigns.engine.stories.naming import Names, Tally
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
from campaigns.engine.words import listed, number_word
from combat.rules.story.blows import BlowWords, Fall, is_manoeuvre
from combat.rules.story.own_moves import own_moves
from combat.rules.story.reading import Reading, without_mistakes
from combat.rules.story.spells import spells

LONG_FALL = 4  # hits

_OPENINGS = ("clashed with", "fought", "faced")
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


def _mood(actor: Actor, *, fares_well: bool = False) -> Mood:
    return "good" if actor.ours is fares_well else "bad"


def _victim(deed: Deed) -> Actor:
    return deed.whom if deed.verb == "hit" else deed.who


class _Fight:
    def __init__(self, account: Account, called: str) -> None:
        self.account, self.deeds, self.called = account, account.deeds, called
        self.read, self.names = Reading(self.deeds), Names(self.deeds)
        self.pick, self.tally = Wordings(account.seed), Tally(self.names, list(self.read.out))
        self.words = BlowWords(self.names, self.tally, self.pick)
        self.foes = [actor for actor in self.names.actors.values() if not actor.ours]

    def story(self) -> list[Sentence]:
        every = [
            *self._comings_and_goings(),
            *self._foes_falls(),
            *self._friends_falls(),
            *self._harms(),
            *spells(self.account, self.read, self.words),
            *own_moves(self.account, self.words),
            *panics_and_saves(self.account),
        ]
        losses = [
            highlight
            for highlight in every
            if highlight.topic in ("foe falls", "flight") and highlight.at >= self.account.since
        ]
        # Whatever else is cut, the story has the foes' last loss.
        last = max(losses, key=lambda loss: loss.at, default=None)
        highlights = chosen(
            self.account,
            (replace(highlight, weight=200) if highlight is last else highlight for highlight in every),
        )
        if (end := self.account.end) is None and not highlights:
            return []
        opening = sentence(self.account.since, self._opening())
        told = joined(self.account, highlights, self.pick)
        if end is None:
            return [opening, *told]
        is_whole = {loss.at for loss in losses} <= {highlight.at for highlight in highlights}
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
        fought = _OPENINGS[self.account.earlier % len(_OPENINGS)]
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
        who = listed(
            f"the {self.names.noun(actor, 2)}" if rest else self.names(actor) for actor, *rest in kinds
        )
        return f"{who} might have run, but stood firm"

    def _rise(self, actor: Actor) -> str:
        return f"{self.names(actor)} got up again"

    def _foes_falls(self) -> Iterator[Highlight]:
        """Plain falls in a mob are summed up, for as long as that keeps the story in order."""
        toll: dict[int, Fall] = {}
        strikers: set[str] = set()
        for at, deed in enumerate(self.deeds):
            blows = self.read.causes.get(at, [])
            foe_falls = deed.verb == "fall" and not deed.who.ours
            is_own = foe_falls and at not in self.read.folded
            by_spell = any(blow.how == "spell" for blow in blows)
            is_plain = not (deed.means or by_spell or self.read.is_parting_blow(at) or is_manoeuvre(blows))
            at_once = self._falls_with_another(at) and not any(struck for _, struck in toll.values())
            in_toll = is_own and is_plain and (at_once or bool(self.names.mob(deed.who)))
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
                yield self._foe_falls(at, deed, blows)
        if toll:
            yield self._toll(toll)

    def _falls_with_another(self, at: int) -> bool:
        """Whether it is one of several foes in a row who went down with no blow, as by the Warden's hand."""

        def is_unstruck(place: int) -> bool:
            deed = self.deeds[place] if 0 <= place < len(self.deeds) else Deed("gone")
            return deed.verb == "fall" and not (deed.who.ours or self.read.causes[place])

        return is_unstruck(at) and (is_unstruck(at - 1) or is_unstruck(at + 1))

    def _foe_falls(self, at: int, deed: Deed, blows: Sequence[Deed]) -> Highlight:
        is_lone = not self.names.mob(deed.who)
        weight, hits = 125 if is_lone else 92, sum(hit < at for hit in self.read.hits[deed.who.id])
        if self.read.is_parting_blow(at):
            return Highlight(at, weight, "foe falls", partial(self.words.last_blow, deed.who, blows), "good")
        if is_lone and hits >= LONG_FALL and blows and not is_manoeuvre(blows):
            say = partial(self.words.long_fall, deed.who, blows, hits)
            return Highlight(at, weight, "foe falls", say, "good", is_timeless=True)
        return Highlight(at, weight, "foe falls", partial(self.words.foe_falls, deed, blows), "good")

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
        fallen = {deed.who.id for deed in self.deeds if deed.verb == "fall"}
        low = set(fallen)
        for at, deed in enumerate(self.deeds):
            victim, blows = _victim(deed), self.read.causes.get(at, [])
            if weight := _WEIGHT_OF_A_NEAR_THING.get((deed.verb, deed.how)):
                mood = _mood(deed.who, fares_well=(deed.verb, deed.how) == ("block", ""))
                yield Highlight(at, weight, deed.verb, partial(self.words.near_thing, deed), mood)
            if deed.verb not in ("hit", "hurt", "wound") or at in self.read.folded:
                continue
            is_one_of_many = not victim.ours and victim.id in fallen and self.names.mob(victim)
            if deed.verb == "hit" and not deed.how and is_one_of_many:
                continue  # its fall is told
            is_close, mood = victim.low and victim.id not in low, _mood(victim)
            if deed.verb == "wound":
                say = partial(self.words.wound, deed, blows, self.read.injuries[at])
                weight = 88 if is_close else 78 if victim.ours else 46
                yield Highlight(at, weight, f"wound {mood}", say, mood)
            elif deed.verb == "hit" and (is_close or deed.how or not victim.low):
                weight = 70 if is_close else _WEIGHT_OF_A_HIT.get(deed.how, 36 if at == first else 25)
                say = partial(self.words.hit, deed, first=at == first)
                yield Highlight(at, weight, "low" if is_close else deed.how or "hit", say, mood)
            elif is_close:
                yield Highlight(at, 70, "low", partial(self.words.nearly_down, deed, blows), mood)
            if victim.low:
                low.add(victim.id)

    def _losses(self, fell: Sequence[Actor], fled: Sequence[Actor]) -> Iterator[str]:
        fallen, runners = (Tally(self.names, ())(*some) for some in (fell, fled))
        if fell and fled and len(self.names.by_kind([*fell, *fled])) == 1:
            runners = number_word(len(fled))
        if losses := ", and ".join(
            f"{who} {fate}" for who, fate in ((fallen, "fell"), (runners, "fled")) if who
        ):
            yield f"{'in the end' if 'all ' in losses else 'in all'}, {losses}"

    def _ending(self, end: int, is_whole: bool) -> Iterator[str]:
        """`is_whole` says that the story has told of every foe who fell or fled."""
        standing = [deed.who for deed in self.deeds if deed.verb == "standing"]
        lying = [deed.who for deed in self.deeds if deed.verb == "lying"]
        left, played = [actor for actor in standing if not actor.ours], self.deeds[end].number
        after = f"after {rounds_in_words(played)}" if played else "in the end"
        fell, fled = (
            [deed.who for deed in self.read.out.values() if deed.verb == verb and not deed.who.ours]
            for verb in ("fall", "flee")
        )
        is_rout = len(fell) == len(self.foes)
        if not (is_whole or is_rout):
            yield from self._losses(fell, fled)
        if lying and len(left) == len(standing):
            yield f"{after}, none of the {self.called} was left standing"
            return
        if left:
            survivors = self.names(*left)
            if len(left) == 1 and self.names.mob(left[0]):
                survivors = f"one {self.names.noun(left[0])}"
            over = f"{after}, the fight ended with {survivors} still standing"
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
