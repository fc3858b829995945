"""A Mothership sheet, for characters and foes alike, and what Stress and damage do to it."""

from enum import StrEnum
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from campaigns.engine.conditions import edge_for
from campaigns.engine.creatures import Creature
from campaigns.engine.dice import Blank, Dice
from campaigns.engine.events import EVERYONE, Event, Tone, half_secret
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.notation import Edge
from campaigns.engine.refusal import Refused
from campaigns.engine.result_cards import Gauge, ResultCard, Throw, kept_of
from campaigns.engine.sheet_entries import Item
from campaigns.engine.stories.deeds import Deed, actor, noting
from campaigns.engine.words import ruled
from campaigns.games.mothership.checks import RULE as CHECKS
from campaigns.games.mothership.checks import Check

STATS = ("strength", "speed", "intellect", "combat")
SAVES = ("sanity", "fear", "body")
SKILL_BONUSES = (10, 15, 20)
REST = "rest"  # the save that is made against the lowest of the three
MAX_STRESS = 20
MOST_BLEEDING = 99
LONGEST_TRAUMA = 300
PANIC_TABLE = "panic"
WOUND_TABLE = "wound"


class Cover(StrEnum):
    NONE = "none"
    INSIGNIFICANT = "insignificant"
    LIGHT = "light"
    HEAVY = "heavy"


class WoundType(StrEnum):
    NONE = ""
    BLUNT = "blunt force"
    BLEEDING = "bleeding"
    GUNSHOT = "gunshot"
    FIRE = "fire"
    GORE = "gore"


class Weapon(Struct, frozen=True):
    name: str
    damage: str = "1d10"
    melee: bool = False
    anti_armor: bool = False
    shots: int | None = None  # when it is full; None if they are not counted
    spent: int = 0
    wound: WoundType = WoundType.NONE
    wound_edge: Edge = Edge.NONE
    targets: int = 1  # how many it can hit at once
    spare: int | None = None  # the reloads that are left; None if they are not counted

    @property
    def left(self) -> int | None:
        """Its shots, if they are counted."""
        return None if self.shots is None else max(0, self.shots - max(0, self.spent))

    @property
    def empty(self) -> bool:
        return self.left == 0

    def fired(self) -> Self:
        return replace(self, spent=max(0, self.spent) + 1) if self.left else self

    @property
    def can_reload(self) -> bool:
        return self.left != self.shots and (self.spare is None or self.spare > 0)

    def filled(self) -> Self:
        return replace(self, spent=0)

    def reloaded(self) -> Self:
        """Full again, at the cost of a spare."""
        return replace(self, spent=0, spare=self.spare and self.spare - 1) if self.can_reload else self

    def as_used_as(self, earlier: "Weapon") -> Self:
        """A copy that has fired as often as its earlier self, so that rewriting a weapon does not load it."""
        return replace(self, spent=min(max(0, earlier.spent), self.shots or 0))


class Skill(Struct, frozen=True):
    name: str
    bonus: int = 10


class Spacer(Creature, frozen=True, kw_only=True, tag="spacer"):
    GUESSES = dict.fromkeys((*STATS, *SAVES, "instinct"), 30) | {"max_health": 15}
    TRACKS = ("max_health", "health_lost", "wounds", "max_wounds", "stress")
    ARMOUR = "AP"
    TALLIES = {"stress": MAX_STRESS, "bleeding": MOST_BLEEDING}

    calling: str = ""  # the class
    strength: int | None = None
    speed: int | None = None
    intellect: int | None = None
    combat: int | None = None
    sanity: int | None = None
    fear: int | None = None
    body: int | None = None
    instinct: int | None = None
    max_health: int | None = None  # 0 for a creature that takes a Wound from each hit
    health_lost: int = 0
    wounds: int = 0
    max_wounds: int = 2
    stress: int = 2
    minimum_stress: int = 0  # a character made by the rules starts at 2
    bleeding: int = 0
    trauma: str = ""  # their trauma response, in the player's words
    armor: int = 0
    reduction: int = 0
    cover: Cover = Cover.NONE
    weapons: tuple[Weapon, ...] = ()
    skills: tuple[Skill, ...] = ()
    quick: bool = False

    def __post_init__(self) -> None:
        # Here, so that no import, undo or archive can bring Stress under its minimum.
        if self.stress < self.minimum_stress:
            force_setattr(self, "stress", max(self.stress, self.least_stress))

    @property
    def least_stress(self) -> int:
        return min(max(0, self.minimum_stress), MAX_STRESS)

    @property
    def described(self) -> str:
        return self.calling.lower()

    @property
    def down(self) -> bool:
        return self.wounds >= self.max_wounds

    @property
    def nearly_down(self) -> bool:
        return self.wounds == self.max_wounds - 1 and 0 < self.health <= (self.max_health or 0) // 4

    @property
    def health(self) -> int:
        return 0 if self.down else max(0, (self.max_health or 0) - self.health_lost)

    @property
    def rest(self) -> int | None:
        """What a rest save is made against, if the sheet has all three saves."""
        saves = [self.sanity, self.fear, self.body]
        return None if None in saves else min(save or 0 for save in saves)

    def roll_names(self, stat: str) -> tuple[str, ...]:
        """The names by which a condition can change a roll of this stat."""
        if stat == REST:
            return REST, "save", *(save for save in SAVES if getattr(self, save) == self.rest)
        stands_in = ("instinct",) if getattr(self, stat) is None else ()
        return stat, "save" if stat in SAVES else "check", *stands_in

    def hurt(self, amount: int) -> Self:
        if amount <= 0 or self.down:
            return self
        if self.max_health is None:
            # Their Health is unknown, so the damage is kept until `given` supplies it.
            return replace(self, health_lost=self.health_lost + amount)
        wounds, lost = divmod(self.health_lost + amount, self.max_health) if self.max_health else (1, 0)
        if self.wounds + wounds >= self.max_wounds:
            return replace(self, wounds=self.max_wounds, health_lost=0)
        return replace(self, wounds=self.wounds + wounds, health_lost=lost)

    def harm_since(self, before: Self) -> Literal["", "hurt", "wound"]:
        """The table is not told of a Wound that a foe is dealt by hand."""
        if (self.wounds, self.health_lost) <= (before.wounds, before.health_lost):
            return ""
        return "wound" if self.wounds > before.wounds and not self.transient else "hurt"

    def healed(self, amount: int) -> Self:
        """Healing brings someone who is down back to their last Wound; it mends no other."""
        if amount <= 0:
            return self
        lost = max(0, ((self.max_health or 0) if self.down else self.health_lost) - amount)
        return replace(self, wounds=min(self.wounds, self.max_wounds - 1), health_lost=lost)

    def restored(self) -> Self:
        weapons = tuple(weapon.filled() for weapon in self.weapons)
        return replace(self, health_lost=0, wounds=0, bleeding=0, weapons=weapons)

    @property
    def carried(self) -> tuple[Item, ...]:
        """A round destroys worn armour by setting AP to 0. Undoing that, or typing the AP back, mends it."""
        return tuple(
            replace(item, destroyed=not self.armor or (item.destroyed and self.armor < item.armour))
            if item.worn and item.armour
            else item
            for item in self.items
        )

    @property
    def armour_number(self) -> int:
        return self.armor

    def with_armour_number(self, number: int) -> Self:
        return replace(self, armor=number)

    def given(self, field: str, number: int) -> Self:
        if field == "max_health":
            if number < 1 and self.is_character:
                raise Refused("A character's Health is at least 1.", Blank(self.id, field, "Health").key)
            return replace(self, max_health=number, health_lost=0).hurt(self.health_lost)
        return super().given(field, number)

    def with_weapon(self, weapon: Weapon) -> Self:
        """A copy with this in place of the weapon of the same name."""
        return replace(
            self, weapons=tuple(weapon if old.name == weapon.name else old for old in self.weapons)
        )

    def stat(self, name: str, dice: Dice) -> int:
        if name == REST:
            return min(self.stat(save, dice) for save in SAVES)
        if getattr(self, name) is None and self.instinct is not None:
            return self.instinct
        return dice.number(self, name, name.capitalize())


def check_title(stat: str) -> str:
    return f"{stat.capitalize()} {'save' if stat in SAVES else 'check'}"


def gain_stress(spacer: Spacer, amount: int = 1) -> tuple[Spacer, str]:
    """The sheet afterwards, and the words for it. Only player characters have Stress."""
    if not spacer.is_character:
        return spacer, ""
    stress = min(MAX_STRESS, spacer.stress + amount)
    excess = spacer.stress + amount - stress
    over = f" ({excess} over {MAX_STRESS}, for the Warden to take off a stat)" if excess else ""
    return replace(spacer, stress=stress), f"+{amount} Stress{over}"


def check_card(spacer: Spacer, title: str, check: Check) -> ResultCard:
    """The card of a check, as yet without its dice."""
    mood = spacer.mood(fares_well=check.passed)
    return ResultCard(
        who=spacer.name, does=title, about=(spacer.id,), outcome=check.grade.capitalize(), mood=mood
    )


def after_check(
    spacer: Spacer,
    title: str,
    check: Check,
    rule: str = CHECKS,
    then: str = "",
    card: ResultCard | None = None,
) -> tuple[Spacer, tuple[Event, ...]]:
    """Takes the Stress for a failure and tells the table. A foe's stat stays with the Warden.

    `card` stands in for the usual `check_card`, and is given the dice and the Stress.
    """
    spacer, stress = (spacer, "") if check.passed else gain_stress(spacer)
    ending = (f": {stress}." if stress else ".") + (f" {then}" if then else "")
    tone: Tone = "good" if check.passed else "bad"
    card = replace(
        card or check_card(spacer, title, check),
        note=" ".join(filter(None, (stress and f"{stress}.", then))),
        gauges=(Gauge(spacer.id, "Stress", spacer.stress),) if stress else (),
    )
    return spacer, half_secret(
        f"{spacer.name}, {title}: {check.sum(target_shown=not spacer.transient)}{ending}",
        f"{spacer.name}, {title}: {check.sum()}{ending}",
        rule,
        "" if spacer.transient else tone,
        card=replace(card, throws=(check.throw(target_shown=not spacer.transient),)),
        full_card=replace(card, throws=(check.throw(),)),
    )


class Nerve(StrEnum):
    HOLDS = "holds"
    PANICS = "panics"


def panic_chance(spacer: Spacer) -> float:
    once, edge = min(max(0, spacer.stress), MAX_STRESS) / 20, edge_for(spacer, "panic").edge
    return {Edge.NONE: once, Edge.ADVANTAGE: once**2, Edge.DISADVANTAGE: 1 - (1 - once) ** 2}[edge]


def panic_check(spacer: Spacer, dice: Dice, rules: HouseRules) -> Event:
    """Rolls a Panic check. The event's kind is "panic" if they panic."""
    shaken = edge_for(spacer, "panic")
    faces = [dice.roll(spacer.id, "panic", 20) for _ in range(2 if shaken.edge else 1)]
    face = min(faces) if shaken.edge is Edge.DISADVANTAGE else max(faces)
    working = f" (of {faces[0]} and {faces[1]}{shaken.edge.mark})" if shaken.edge else ""
    natural = Nerve.PANICS if face <= spacer.stress else Nerve.HOLDS
    nerve = dice.judge(spacer.id, "panic", natural)
    text = f"{spacer.name}, Panic check{shaken.note}: {face}{working} against Stress {spacer.stress}."
    why = ruled(nerve is not natural)
    throw = Throw(faces=kept_of(20, faces, face), target=spacer.stress, needs="over")
    card = ResultCard(who=spacer.name, does="Panic check", about=(spacer.id,), throws=(throw,))
    if nerve is Nerve.HOLDS:
        card = replace(card, outcome="Holds", mood="good")
        text += f" Holds it together{why}."
        return Event(EVERYONE, text, "mothership#panic", "good", "check", card=card)
    row = rules.row(PANIC_TABLE, face)
    text += f" Panics{why}: " + (row or f"row {face} of the Panic table.")
    data = {"who": spacer.id, "name": spacer.name, "roll": f"Panic table: {face}", "row": row}
    note = row or f"Row {face} of the Panic table."
    card = replace(card, outcome="Panic", mood="bad", note=note, moment="panic")
    event = Event(EVERYONE, text, "mothership#panic", "grave", "panic", data, card=card)
    return noting(event, Deed("panic", actor(spacer), means=row))
