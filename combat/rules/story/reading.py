"""A fight's deeds, sorted out: which blows led to each fall, and what came of each spell."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from campaigns.engine.stories.deeds import Actor, Deed

_PRESENCE = ("round", "enter", "gone", "end", "standing", "lying")


@dataclass
class Casting:
    deed: Deed
    targets: list[Actor] = field(default_factory=list)
    saved: list[Actor] = field(default_factory=list)
    failed: list[Actor] = field(default_factory=list)
    struck: list[Actor] = field(default_factory=list)
    felled: list[Actor] = field(default_factory=list)
    healed: list[Actor] = field(default_factory=list)
    is_told_elsewhere: bool = False  # as the cause of one fall, or the cure of one


def without_mistakes(deeds: Sequence[Deed]) -> list[Deed]:
    """Blanks out foes that were removed before they had any part. Every other deed keeps its place."""
    took_part = {actor.id for deed in deeds if deed.verb not in _PRESENCE for actor in (deed.who, deed.whom)}
    mistakes = {deed.who.id for deed in deeds if deed.verb == "gone"} - took_part
    return [Deed("gone") if deed.who.id in mistakes else deed for deed in deeds]


class Reading:
    """Deeds are known by their places in `deeds`."""

    def __init__(self, deeds: Sequence[Deed]) -> None:
        self.deeds = deeds
        self.first_act = next((at for at, deed in enumerate(deeds) if deed.verb not in _PRESENCE), len(deeds))
        self.entered: dict[str, int] = {}  # where each foe first appeared
        self.hits: dict[str, list[int]] = defaultdict(list)  # on each creature
        self.causes: dict[int, list[Deed]] = {}  # the hits behind each hurt, Wound and fall
        self.injuries: dict[int, list[str]] = defaultdict(list)  # by Wound
        self.castings: dict[int, Casting] = {}
        self.folded: set[int] = set()  # told only as part of another deed
        self.out: dict[str, Deed] = {}  # the fall or flight of each who stayed out, in order
        self.rises: dict[int, int] = {}  # by fall
        self.cures: dict[int, Deed] = {}  # the spell that undid each fall
        self._last_fall: dict[str, int] = {}
        self._strikers_fall: dict[int, int] = {}
        self._casting: dict[str, Casting] = {}  # the last that reached each creature
        self._cure: dict[str, Casting] = {}  # and the last that healed each
        self._last_harm: dict[str, int] = {}
        for at, deed in enumerate(deeds):
            self._read(at, deed)
            self._follow_spell(at, deed)

    def is_parting_blow(self, fall: int) -> bool:
        """Whether the one who dealt this fall had just gone down too, and stayed down."""
        return fall in self._strikers_fall and self._strikers_fall[fall] not in self.rises

    def fall_before(self, rise: int) -> int:
        """The fall that this undid, or -1 if that was before the fight."""
        return next((fall for fall, undone in self.rises.items() if undone == rise), -1)

    def _read(self, at: int, deed: Deed) -> None:
        who = deed.who.id
        match deed.verb:
            case "enter":
                self.entered.setdefault(who, at)
            case "cast":
                self._cast(at, deed)
            case "hit":
                self.hits[deed.whom.id].append(at)
            case "hurt" | "wound" | "fall":
                self._harm(at, deed)
            case "injury" if who in self._last_harm:
                self.injuries[self._last_harm[who]].append(deed.means)
            case "rise":
                self._rise(at, deed)
            case "flee":
                self.out[who] = deed
            case "standing":
                self.out.pop(who, None)

    def _cast(self, at: int, deed: Deed) -> None:
        if not (deed.number and self.castings):
            self.castings[at] = Casting(deed)
        if deed.whom.id:
            casting = self._casting[deed.whom.id] = next(reversed(self.castings.values()))
            casting.targets.append(deed.whom)

    def _follow_spell(self, at: int, deed: Deed) -> None:
        reached = deed.who if deed.verb == "save" else deed.whom
        if (casting := self._casting.get(reached.id)) is None:
            return
        if deed.verb == "save":
            (casting.saved if deed.how == "made" else casting.failed).append(reached)
        elif deed.verb == "heal":
            casting.healed.append(reached)
            self._cure[reached.id] = casting
        elif (deed.verb, deed.how) == ("hit", "spell"):
            casting.struck.append(reached)
            self.folded.add(at)

    def _harm(self, at: int, deed: Deed) -> None:
        who = deed.who.id
        hits = self.hits[who][-deed.number :] if deed.number > 0 else []
        self.causes[at], self._last_harm[who] = [self.deeds[hit] for hit in hits], at
        if deed.verb != "hurt" or deed.who.low:
            self.folded.update(hits)
        if deed.verb != "fall":
            return
        strikers = {blow.who.id for blow in self.causes[at]}
        if len(strikers) == 1 and strikers <= self.out.keys() - {who}:
            self._strikers_fall[at] = self._last_fall.get(strikers.pop(), -1)
        self.out.pop(who, None)
        self.out[who], self._last_fall[who] = deed, at
        if [blow.how for blow in self.causes[at]] == ["spell"] and (casting := self._casting.get(who)):
            casting.is_told_elsewhere = len(casting.struck) == 1
            if not (casting.is_told_elsewhere or deed.who.ours):
                casting.felled.append(deed.who)
                self.folded.add(at)

    def _rise(self, at: int, deed: Deed) -> None:
        who = deed.who.id
        self.out.pop(who, None)
        if (fall := self._last_fall.pop(who, None)) is None:
            return
        self.rises[fall] = at
        if deed.how == "spell" and (casting := self._cure.get(who)):
            self.cures[fall], casting.is_told_elsewhere = casting.deed, True
