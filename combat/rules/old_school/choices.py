"""The parts of a slip that every old-school procedure asks for."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache

from campaigns.engine.creatures import Side
from campaigns.engine.pieces import Board
from campaigns.engine.prompts import Field, Option, Prompt
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed, percent
from campaigns.games.old_school.adventurers import Adventurer, shown_ac
from combat.rules.old_school.blows import hit_chance
from combat.rules.old_school.skirmish import Skirmish
from combat.rules.old_school.wielding import Arm, arms_of, attack_bonus


class Choices:
    """The creatures that can be named on a slip. Each list is made once, however many slips show it."""

    def __init__(self, board: Board, scene: Skirmish, stood: Iterable[str] = ()) -> None:
        """Those who `stood` stay on the list when they fall, so that an attack on its way passes on."""
        self.scene, kept = scene, set(stood)
        self._listed = [
            one for one in board.all(Adventurer) if one.standing or (one.present and one.id in kept)
        ]
        self._side = cache(self._options)

    def _options(self, side: Side, bonus: int | None) -> tuple[Option, ...]:
        return tuple(
            Option(one.id, one.name, self._odds(one, bonus)) for one in self._listed if one.side is side
        )

    def _odds(self, target: Adventurer, bonus: int | None) -> str:
        if target.down:
            return "down"
        if bonus is None or target.ac is None:
            return ""
        return f"AC {shown_ac(target.ac, self.scene.rules)} · {percent(float(hit_chance(bonus, target.ac)))}"

    def opponents(self, one: Adventurer, *, odds: bool = False) -> tuple[Option, ...]:
        """Odds are for the Warden's slips alone, since they would give away a foe's AC."""
        other = Side.FOES if one.side is Side.PARTY else Side.PARTY
        return self._side(other, attack_bonus(one, self.scene) if odds and not one.is_character else None)

    def allies(self, one: Adventurer) -> tuple[Option, ...]:
        """A foe's list names the foe too, so that a whole mob's slips are alike."""
        allies = self._side(one.side, None)
        return allies if one.side is Side.FOES else tuple(ally for ally in allies if ally.value != one.id)

    def target(self, one: Adventurer, *actions: str) -> Field:
        options = self.opponents(one, odds=True)
        return Field(
            "target",
            "Target",
            options=options,
            default=(options[0].value,) if len(options) == 1 else (),
            when=("action", *actions),
            spread="" if one.is_character else "Spread them out",
            sends=True,
        )

    def prompts(
        self, actors: Iterable[Adventurer], fields: Callable[[Adventurer], tuple[Field, ...]], at_once: bool
    ) -> tuple[Prompt, ...]:
        made: dict[Hashable, tuple[Field, ...]] = {}
        prompts = []
        for one in actors:
            kit = (arms_of(one, self.scene), one.shield, one.bonus, one.damage_bonus)
            kind = one.id if one.side is Side.PARTY else (kit, self.scene.dropped.get(one.id))
            if kind not in made:
                made[kind] = fields(one)
            prompts.append(
                Prompt(
                    key=one.id,
                    name=one.name,
                    fields=made[kind],
                    holders=(one.id,) if one.is_character else (),
                    group=one.group if one.side is Side.FOES else "",
                    sealed=not at_once,
                    at_once=at_once,
                    button="Act" if at_once else "",
                )
            )
        return tuple(prompts)


def weapon_field(arms: tuple[Arm, ...], dropped: tuple[str, ...]) -> Field:
    options = tuple(Option(arm.name, arm.name, arm.damage) for arm in arms)
    remedy = f"Pick up the {listed(dropped)}, with an action" if dropped else "Edit the sheet to take one"
    hint = "" if arms[1:] else f"No weapon to hand. {remedy}."
    return Field(
        "weapon",
        "In hand",
        options=options,
        default=(arms[0].name,),
        hint=hint,
        size="small",
        folded=len(arms) == 2,
    )


def check_target(board: Board, one: Adventurer, id: str, field: str = "target") -> None:
    """One who is down may be named: the attack passes on."""
    target = board.find(id, Adventurer)
    if target is None or not target.present:
        raise Refused("That target is not in this fight." if id else "Choose a target.", field)
    if target.id == one.id:
        raise Refused("Nobody can be their own target.", field)
