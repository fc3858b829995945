"""The words for hits, Wounds and falls. Nobody's gender is known, so nobody is "he" or "she"."""

from collections.abc import Sequence

from msgspec import Struct

from campaigns.engine.stories.deeds import Actor, Deed
from campaigns.engine.stories.naming import Names, Tally, possessive, row_name
from campaigns.engine.wordings import Wordings
from campaigns.engine.words import in_turn, listed, number_word
from combat.rules.story.weapons import Arm, arm, spell_name

Fall = tuple[Actor, Sequence[Deed]]  # who fell, and the blows that landed together to do it

MANOEUVRES = ("parry", "perfect parry", "late parry", "brace", "charge", "throw", "split", "critical")
MOST_STRIKERS = 3  # whose shares of a mob are told one by one


def down(verb: str, victim: str) -> str:
    """Gives "brought Wren down", but "brought down two more Goblins"."""
    return f"{verb} down {victim}" if victim[:1].islower() else f"{verb} {victim} down"


def is_manoeuvre(blows: Sequence[Deed]) -> bool:
    return len(blows) == 1 and blows[0].how in MANOEUVRES


class Source(Struct, frozen=True):
    """Where harm came from."""

    who: str
    arm: Arm = Arm()

    def __str__(self) -> str:
        return f"{possessive(self.who)} {self.arm.name}" if self.arm.name else self.who


class BlowWords:
    def __init__(self, names: Names, tally: Tally, pick: Wordings) -> None:
        self.names, self.tally, self.pick = names, tally, pick
        self._said: set[tuple[str, str]] = set()

    def _is_repeat(self, about: str, what: str) -> bool:
        is_repeat = (about, what) in self._said
        self._said.add((about, what))
        return is_repeat

    def source(self, blows: Sequence[Deed], *, always: bool = False) -> Source:
        """Who dealt the blows. A weapon is named only the first time, unless `always`."""
        who, blow = self.names(*(blow.who for blow in blows)), blows[-1]
        if len({(other.who.id, other.means) for other in blows}) > 1:
            return Source(who)
        if blow.how == "spell":
            name = spell_name(blow.means)
            return Source(who, Arm(name, f" with {name}" if name else ""))
        is_known = self._is_repeat(self.names.noun(blow.who), blow.means)
        return Source(who, Arm() if is_known and not always else arm(blow.means))

    def foe_falls(self, deed: Deed, blows: Sequence[Deed]) -> str:
        victim = self.tally(deed.who)
        if not blows or is_manoeuvre(blows):
            return self._notable_fall(victim, blows, deed.means)
        together = len({blow.who.id for blow in blows}) > 1
        return self._felling(self.source(blows, always=True), victim, together=together)

    def long_fall(self, fallen: Actor, blows: Sequence[Deed], hits: int) -> str:
        victim, source, many = self.tally(fallen), self.source(blows, always=True), number_word(hits)
        return self.pick(
            "long fall",
            f"it took {many} hits to bring {victim} down, the last from {source}" if len(blows) == 1 else "",
            f"{victim}, hit {many} times in all, finally fell to {source}",
            f"{source} at last {down('brought', victim)}, after {many} hits in all",
        )

    def last_blow(self, fallen: Actor, blows: Sequence[Deed]) -> str:
        """A fall to someone who went down in the same instant."""
        source = self.source(blows, always=True)
        blow = "spell" if blows[-1].how == "spell" else "shot" if source.arm.fells == "shot" else "blow"
        return f"{possessive(source.who)} parting {blow} {down('brought', self.tally(fallen))}"

    def _felling(self, source: Source, victim: str, *, together: bool = False) -> str:
        if together:
            return f"{source.who} together {down('brought', victim)}"
        used = source.arm
        return self.pick(
            "fall",
            f"{source.who} {down(used.fells or 'brought', victim)}{used.held}" if used.held else "",
            f"{victim} fell to {source}",
            f"{source} {down('brought', victim)}" if not used.held else "",
            f"{source.who} felled {victim}{used.held}" if used.held else f"{source} felled {victim}",
        )

    def _notable_fall(self, victim: str, blows: Sequence[Deed], cause: str, again: str = "") -> str:
        """A fall that no plain hit caused. The victim is always the subject."""
        if not blows:
            return f"{victim} went down{again}" + (" from loss of blood" if cause else "")
        source = self.source(blows, always=True)
        theirs, weapon = possessive(source.who), source.arm.name or "weapon"
        return {
            "perfect parry": f"{victim} attacked {source.who}, and fell{again} to a perfect parry",
            "parry": f"{victim} was parried by {source.who}, and fell{again} to the counterblow",
            "late parry": f"{victim} parried too late, and fell{again} to {source}",
            "brace": f"{victim} charged onto {theirs} braced {weapon} and fell{again}",
            "charge": f"{victim} went down{again} under {theirs} charge",
            "throw": f"{victim} fell{again} to {theirs} thrown {weapon}",
            "split": f"{victim} fell{again} when {source} came through a shield",
            "critical": f"{victim} fell{again} to a critical hit from {source}",
        }[blows[0].how]

    def friend_falls(
        self, deed: Deed, blows: Sequence[Deed], rounds_down: int | None, cure: Deed | None
    ) -> str:
        """With how they got up again, if they did."""
        victim, again = self.names(deed.who), " again" if self._is_repeat(deed.who.id, "fell") else ""
        if not blows or is_manoeuvre(blows):
            fall = self._notable_fall(victim, blows, deed.means, again)
        else:
            source = self.source(blows)
            fall = self.pick(
                "friend falls",
                f"{victim} fell{again} to {source}",
                f"{source} brought {victim} down{again}" if rounds_down is None else "",
                f"{victim} was struck down{again} by {source}",
            )
        if rounds_down is None:
            return fall
        when = "soon" if rounds_down < 2 else f"{number_word(rounds_down)} rounds later"
        if cure is None:
            return f"{fall}, but {when} got up again"
        healer, spell = self.names(cure.who), spell_name(cure.means) or "spell"
        if self._is_repeat(cure.who.id, cure.means):
            return f"{fall}, but " + self.pick(
                "cure", f"was revived by {healer}", f"got up with {possessive(healer)} help"
            )
        return f"{fall}, but {when} got up again thanks to {possessive(healer)} {spell}"

    def toll(self, falls: Sequence[Fall]) -> str:
        """Members of mobs who fell one after another."""
        shares: dict[tuple[str, ...], list[Fall]] = {}
        for fall in falls:
            strikers = tuple(dict.fromkeys(blow.who.id for blow in fall[1]))
            shares[strikers] = [*shares.pop(strikers, ()), fall]
        if len(shares) == 1:
            victims, blows = self.tally(*(fallen for fallen, _ in falls)), _blows_of(falls)
            if not blows:
                return f"{victims} went down"
            return self._felling(self.source(blows), victims, together=len(next(iter(shares))) > 1)
        is_roll_call = len(falls) == len(shares) > 2  # one each
        if (
            not is_roll_call
            and len(shares) <= MOST_STRIKERS
            and all(len(strikers) == 1 for strikers in shares)
        ):
            return self._shares(list(shares.values()))
        victims = self.tally(*(fallen for fallen, _ in falls))
        best = max((theirs for strikers, theirs in shares.items() if len(strikers) == 1), key=len, default=[])
        if len(best) > 1:
            fell = self.pick("toll", "fell", "went down")
            return f"{victims} {fell}, {number_word(len(best))} of them to {self.source(_blows_of(best))}"
        if () in shares:
            return f"{victims} went down"
        return f"{self.source(_blows_of(falls)).who} {down('brought', victims)} between them"

    def _shares(self, shares: Sequence[Sequence[Fall]]) -> str:
        """Gives "Odo felled two Goblins with an axe, and Wren the last"."""
        one_kind = len(self.names.by_kind(fallen for share in shares for fallen, _ in share)) == 1
        parts: list[str] = []
        for share in shares:
            source = self.source(_blows_of(share))
            victims = self.tally(*(fallen for fallen, _ in share), bare=one_kind and bool(parts))
            verb = "" if parts else self.pick("shares", " felled", " brought down", " accounted for")
            parts.append(f"{source.who}{verb} {victims}{source.arm.held}")
        return in_turn(parts)

    def hit(self, blow: Deed, *, first: bool = False) -> str:
        """A hit that brought nobody down."""
        source, victim = self.source([blow], always=blow.how in MANOEUVRES), self.names(blow.whom)
        striker, theirs, weapon = source.who, possessive(source.who), source.arm.name or "weapon"
        low = blow.whom.low
        manoeuvres = {
            "perfect parry": f"{striker} met {possessive(victim)} attack with a perfect parry",
            "parry": f"{striker} parried {victim} and struck back",
            "late parry": f"{victim} parried too late, and was hit by {source}",
            "brace": f"{victim} charged onto {theirs} braced {weapon}",
            "charge": f"{striker} charged {victim} and struck home",
            "throw": f"{theirs} thrown {weapon} hit {victim}",
            "split": f"{source} came through a shield and hit {victim}",
            "critical": f"{striker} scored a critical hit on {victim}{source.arm.held}",
        }
        if blow.how in manoeuvres:
            return manoeuvres[blow.how] + (f", which left {victim} barely standing" if low else "")
        if low:
            return self._barely_standing(victim, source)
        if first:
            return f"{source} drew first blood" + (f", hitting {victim}" if blow.whom.ours else "")
        return self.pick(
            "hit", f"{striker} hit {victim}{source.arm.held}", f"{victim} took a hit from {source}"
        )

    def _barely_standing(self, victim: str, source: object) -> str:
        return self.pick(
            "low", f"{source} left {victim} barely standing", f"{victim} very nearly fell to {source}"
        )

    def nearly_down(self, deed: Deed, blows: Sequence[Deed]) -> str:
        victim = self.names(deed.who)
        if not (blows or deed.means):
            return f"{victim} was hurt, and left barely standing"
        return self._barely_standing(victim, self.source(blows) if blows else "loss of blood")

    def wound(self, deed: Deed, blows: Sequence[Deed], rows: Sequence[str]) -> str:
        victim = self.names(deed.who)
        is_repeat = self._is_repeat(deed.who.id, "wounded") and not self.names.mob(deed.who)
        injuries = listed(dict.fromkeys(filter(None, map(row_name, rows))))
        again, named = " again" if is_repeat else "", f" ({injuries})" if injuries else ""
        wounded = "badly wounded" if deed.how == "several" else "wounded"
        low = ", and left barely standing" if deed.who.low else ""
        if not blows:
            took = "took a Wound from loss of blood" if deed.means else f"was {wounded}{again}"
            return f"{victim} {took}{named}{low}"
        source = f"a critical hit from {self.source(blows)}" if is_manoeuvre(blows) else self.source(blows)
        active = "" if low else f"{source} {wounded} {victim}{again}{named}"
        return self.pick("wound", active, f"{victim} was {wounded}{again} by {source}{named}{low}")

    def near_thing(self, deed: Deed) -> str:
        """A block, a miss or a last shot."""
        if deed.verb == "block":
            blow = self.source([Deed("hit", deed.whom, deed.who, deed.means)], always=True)
            fate = "broke under a blow from" if deed.how == "broken" else "stopped a blow from"
            return f"{possessive(self.names(deed.who))} shield {fate} {blow}"
        if deed.how == "critical":
            return f"{self.names(deed.who)} botched an attack on {self.names(deed.whom)}"
        source = self.source([deed], always=True)
        if deed.verb == "empty":
            return f"{source} was down to its last shot"
        return f"{possessive(self.names(deed.whom))} {deed.how} stopped a hit from {source}"


def _blows_of(falls: Sequence[Fall]) -> list[Deed]:
    return [blow for _, blows in falls for blow in blows]
