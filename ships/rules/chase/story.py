"""A chase told as a story: who ran, what each ship burned, and how it came out."""

from collections.abc import Iterator, Sequence

from campaigns.engine.stories.deeds import Deed
from campaigns.engine.stories.naming import Names
from campaigns.engine.stories.telling import Account, Sentence, sentence
from campaigns.engine.wordings import Wordings
from campaigns.engine.words import number_word

MOST_RUNS = 3
NARROW, WIDE = 1, 6  # margins


def tell_chase(account: Account) -> list[Sentence]:
    """Of a long chase, only the first run and the last two are told."""
    teller = _Teller(account)
    runs: dict[int, list[int]] = {}
    for at, deed in enumerate(account.deeds):
        if deed.verb in ("bid", "pursue") and at >= account.since:
            runs.setdefault(account.rounds[at], []).append(at)
    told, every = [], list(runs.values())
    for number, places in enumerate(every):
        if number == 0 or number > len(every) - MOST_RUNS:
            deeds = [account.deeds[at] for at in places]
            skipped = 1 < number == len(every) - MOST_RUNS + 1
            told += [sentence(places[0], clause) for clause in teller.run(deeds, skipped)]
    talks = (at for at, deed in enumerate(account.deeds) if deed.verb == "talk")
    return told + [sentence(at, "the ships held their fire and talked") for at in talks]


class _Teller:
    def __init__(self, account: Account) -> None:
        self.names, self.pick = Names(account.deeds, ships=True), Wordings(account.seed)
        self.has_begun = any(deed.verb == "bid" for deed in account.deeds[: account.since])

    def run(self, deeds: Sequence[Deed], skipped: bool) -> Iterator[str]:
        bids = {deed.who.id: deed for deed in deeds if deed.verb == "bid"}
        pursuits = [deed for deed in deeds if deed.verb == "pursue"]
        if not bids:
            return
        yield self._setting(list(bids.values()), pursuits, skipped)
        self.has_begun = True
        if not pursuits:
            yield self._no_chase(list(bids.values()))
            return
        if burns := self._burns([bid for bid in bids.values() if bid.number]):
            yield burns
        yield from self._endings(pursuits, bids)

    def _setting(self, bids: Sequence[Deed], pursuits: Sequence[Deed], skipped: bool) -> str:
        at_range = f"{bids[0].means} range"
        if skipped:
            return f"the chase went on and on, and was taken up once more at {at_range}"
        if self.has_begun:
            return self.pick(
                "again", f"they tried again at {at_range}", f"the chase was taken up again at {at_range}"
            )
        hunters = [deed.who for deed in pursuits]
        if len({deed.whom.id for deed in pursuits}) != 1:
            return f"{self.names(*(bid.who for bid in bids))} came within {at_range}"
        chasers, quarry = self.names(*hunters), self.names(pursuits[0].whom)
        return self.pick(
            "setting",
            f"{chasers} went after {quarry} from {at_range}",
            f"at {at_range}, {chasers} gave chase to {quarry}",
        )

    def _no_chase(self, bids: Sequence[Deed]) -> str:
        runners = [bid for bid in bids if bid.how.startswith("evade")]
        if len(runners) == 1:
            return f"{self.names(runners[0].who)} burned {_fuel(runners)} to get away, but nobody gave chase"
        if runners:
            return f"{self.names(*(bid.who for bid in runners))} ran, but nobody gave chase"
        return "nobody ran, and nobody gave chase"

    def _burns(self, bids: Sequence[Deed]) -> str:
        """What those who ran burned, and then those who followed."""
        runners = [bid for bid in bids if bid.how.startswith("evade")]
        chasers = [bid for bid in bids if bid.how.startswith("pursue")]
        if not runners:
            return f"{self.names(*(bid.who for bid in chasers))} burned {_fuel(chasers)}" if chasers else ""
        ran = f"{self.names(*(bid.who for bid in runners))} burned {_fuel(runners)} to get away"
        if len(chasers) > 1:
            return f"{ran}, and the pursuers burned {_fuel(chasers, '')}"
        return f"{ran}, and the pursuer burned {_fuel(chasers, '')}" if chasers else ran

    def _endings(self, pursuits: Sequence[Deed], bids: dict[str, Deed]) -> Iterator[str]:
        alike: dict[tuple[str, str], list[Deed]] = {}
        for deed in pursuits:
            alike.setdefault((deed.how, "" if deed.how == "head on" else deed.whom.id), []).append(deed)
        caught = {deed.whom.id for deed in pursuits if deed.how != "escape"}
        for deeds in sorted(alike.values(), key=lambda deeds: deeds[0].how != "escape")[-MOST_RUNS:]:
            first, chasers = deeds[0], self.names(*(deed.who for deed in deeds))
            quarry = self.names(first.whom)
            if first.how == "head on":
                yield f"{chasers} made straight for each other, and met"
            elif first.how == "still":
                yield f"{quarry} did not run, and {chasers} closed in"
            elif first.how == "escape" and first.whom.id in caught:
                yield f"{chasers} fell behind"
            elif first.how != "escape" and len(deeds) > 1:
                yield f"{chasers} caught {quarry}"
            else:
                yield self._race(max(deeds, key=lambda deed: deed.number), bids, chasers, quarry)

    def _race(self, best: Deed, bids: dict[str, Deed], chasers: str, quarry: str) -> str:
        """`best` is the pursuit that came nearest. If the Warden overruled it, its margin says nothing."""
        escaped = best.how == "escape"
        side = -1 if escaped else 1
        fuel = [bids[ship.id].number if ship.id in bids else 0 for ship in (best.who, best.whom)]
        margin, unfuelled = side * best.number, side * (best.number - fuel[0] + fuel[1])
        result = f"{quarry} got away" if escaped else f"{chasers} caught {quarry}"
        if margin < 0:
            return result
        if unfuelled < 0:
            behind = f"{chasers} had been gaining" if escaped else f"{quarry} had been pulling away"
            result = f"{quarry} got away" if escaped else f"{chasers} caught up"
            return f"{behind}, but the extra fuel told: {result}" + (
                ", if only just" if margin <= NARROW else ""
            )
        if margin <= NARROW:
            return self.pick("narrow", f"it was very close, but {result}", f"{result}, though only just")
        if margin >= WIDE:
            return self.pick("wide", f"it was no contest: {result}", f"{result} with ease")
        if escaped:
            return self.pick(
                "escape", f"{quarry} shook off the pursuit", f"{quarry} pulled clear and escaped"
            )
        return self.pick(
            "catch", f"{quarry} could not stay ahead, and was caught", f"{chasers} ran {quarry} down"
        )


def _fuel(bids: Sequence[Deed], noun: str = " fuel") -> str:
    most = max(bid.number for bid in bids)
    amount = number_word(most) + noun
    if len(bids) > 1:
        return f"up to {amount} each" if any(bid.number < most for bid in bids) else f"{amount} each"
    if not bids[0].how.endswith("dry"):
        return amount
    return "the last of its fuel" if most == 1 else f"its last {amount}"
