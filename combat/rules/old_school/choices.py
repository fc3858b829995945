"""The parts of a slip that every old-school procedure asks for."""

from collections.abc import Callable, Container, Hashable, Iterable
from functools import cache, lru_cache

from campaigns.engine.conditions import edge_for, effects_of
from campaigns.engine.creatures import Side
from campaigns.engine.notation import Edge
from campaigns.engine.pieces import Board
from campaigns.engine.prompts import Field, Option, Prompt
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed, percent
from campaigns.games.old_school.adventurers import ABILITIES, Adventurer, shown_ac
from combat.rules.old_school.after_blows import ammunition_for
from combat.rules.old_school.blows import hit_chance, with_edge
from combat.rules.old_school.skirmish import Skirmish
from combat.rules.old_school.wielding import Arm, arms_of, attack_bonus


class Choices:
    """The creatures that can be named on a slip. Each list is made once, however many slips show it."""

    def __init__(self, board: Board, scene: Skirmish, stood: Container[str] = ()) -> None:
        """Those who `stood` as the turn began stay listed once down, so an attack on them can pass on."""
        self.board, self.scene, self._stood = board, scene, stood
        self._present, self._side = cache(self._members), cache(self._options)

    def _members(self, side: Side) -> list[Adventurer]:
        return [fighter for fighter in self.board.all(Adventurer) if fighter.side is side and fighter.present]

    def _options(self, side: Side, bonus: int | None = None, edge: Edge = Edge.NONE) -> tuple[Option, ...]:
        return tuple(
            Option(fighter.id, fighter.name, self._odds(fighter, bonus, edge))
            for fighter in self._present(side)
            if fighter.standing or fighter.id in self._stood
        )

    def _odds(self, target: Adventurer, bonus: int | None, edge: Edge) -> str:
        if target.down:
            return "down"
        if bonus is None or target.ac is None:
            return ""
        return f"AC {shown_ac(target.ac, self.scene.rules)} · {_chance_to_hit(bonus, target.ac, edge)}"

    def opponents(self, fighter: Adventurer, *, odds: bool = False) -> tuple[Option, ...]:
        """The other side. Only the Warden's slips get odds, since those would give away a foe's AC."""
        other = _against(fighter)
        if not odds or fighter.is_character:
            return self._side(other)
        return self._side(other, attack_bonus(fighter, self.scene), edge_for(fighter, "attack").edge)

    def has_opponent(self, fighter: Adventurer) -> bool:
        return any(other.standing for other in self._present(_against(fighter)))

    def side_of(self, fighter: Adventurer) -> tuple[Option, ...]:
        return self._side(fighter.side)

    def patients(self, healer: Adventurer) -> tuple[Option, ...]:
        """The healer's own side, with those who are down."""
        side = self._present(healer.side)
        return tuple(Option(fighter.id, fighter.name, state_of_health(fighter)) for fighter in side)

    def allies(self, fighter: Adventurer) -> tuple[Option, ...]:
        """The fighter's own side. A foe's list includes itself, so that a whole mob's slips are alike."""
        allies = self.side_of(fighter)
        return (
            allies
            if fighter.side is Side.FOES
            else tuple(ally for ally in allies if ally.value != fighter.id)
        )

    def target(self, fighter: Adventurer, *actions: str) -> Field:
        options = self.opponents(fighter, odds=True)
        return Field(
            "target",
            "Target",
            options=options,
            default=(options[0].value,) if len(options) == 1 else (),
            when=("action", *actions),
            spread="" if fighter.is_character else "Spread them out",
            sends=True,
        )

    def prompts(
        self, actors: Iterable[Adventurer], fields: Callable[[Adventurer], tuple[Field, ...]], at_once: bool
    ) -> tuple[Prompt, ...]:
        made: dict[Hashable, tuple[Field, ...]] = {}
        prompts = []
        for fighter in actors:
            kind = fighter.id if fighter.side is Side.PARTY else self._kind(fighter)
            if kind not in made:
                made[kind] = fields(fighter)
            prompts.append(
                Prompt(
                    key=fighter.id,
                    name=fighter.name,
                    fields=made[kind],
                    holders=(fighter.id,) if fighter.is_character else (),
                    group=fighter.group if fighter.side is Side.FOES else "",
                    sealed=not at_once,
                    at_once=at_once,
                    button="Act" if at_once else "",
                )
            )
        return tuple(prompts)

    def _kind(self, foe: Adventurer) -> Hashable:
        """All that a foe's slip is made from, so that like foes share one."""
        kit = (arms_of(foe, self.scene), foe.shield, self.scene.dropped.get(foe.id), foe.spells, foe.slots)
        scores = tuple(getattr(foe, ability) for ability in ABILITIES)
        return kit, scores, foe.bonus, foe.damage_bonus, tuple(effects_of(foe))


def _against(fighter: Adventurer) -> Side:
    return Side.FOES if fighter.side is Side.PARTY else Side.PARTY


@lru_cache(maxsize=1024)
def _chance_to_hit(bonus: int, ac: int, edge: Edge) -> str:
    return percent(with_edge(float(hit_chance(bonus, ac)), edge))


def state_of_health(fighter: Adventurer) -> str:
    """What anyone can see of it."""
    if fighter.down:
        return "down"
    return "" if fighter.transient or fighter.max_hp is None else f"{fighter.hp} of {fighter.max_hp} hp"


def weapon_field(fighter: Adventurer, scene: Skirmish) -> Field:
    arms, dropped = arms_of(fighter, scene), scene.dropped.get(fighter.id, ())
    options = tuple(Option(arm.name, arm.name, arm.damage, note=_shots_left(fighter, arm)) for arm in arms)
    in_hand = next((arm for arm in arms if arm.item == fighter.last_weapon), arms[0])
    remedy = f"Pick up the {listed(dropped)}, with an action" if dropped else "Edit the sheet to take one"
    hint = "" if len(arms) > 1 else f"No weapon to hand. {remedy}."
    return Field(
        "weapon",
        "In hand",
        options=options,
        default=(in_hand.name,),
        hint=hint,
        size="small",
        folded=len(arms) == 2,
    )


def _shots_left(fighter: Adventurer, arm: Arm) -> str:
    item = ammunition_for(fighter, arm.weapon)
    return f"{item.name}: {item.quantity:,} left" if item else ""


def check_target(board: Board, fighter: Adventurer, id: str, field: str = "target") -> None:
    """Refuses a target who is not in the fight. One who is down is allowed: the attack passes on."""
    target = board.find(id, Adventurer)
    if target is None or not target.present:
        raise Refused("That target is not in this fight." if id else "Choose a target.", field)
    if target.id == fighter.id:
        raise Refused("Nobody can be their own target.", field)
