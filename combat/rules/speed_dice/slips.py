"""The slip: what it offers, what it refuses, and how it reads once it is turned over."""

from functools import cache, lru_cache
from itertools import product

from msgspec.structs import replace

from campaigns.engine.conditions import edge_for
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.notation import Edge, Expression, parse
from campaigns.engine.pieces import Board
from campaigns.engine.prompts import Field, Option
from campaigns.engine.refusal import Refused
from campaigns.engine.words import percent, roll_call
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import Weapon
from campaigns.games.old_school.spell_slots import spell_named
from combat.rules.old_school.abilities import bonus_to_damage, bonus_to_hit
from combat.rules.old_school.choices import Choices, check_target, weapon_field
from combat.rules.old_school.settings import ACTION_DIE
from combat.rules.old_school.skirmish import Skirmish, name_of
from combat.rules.old_school.spell_fields import check_spell, check_spell_aim, spell_fields, written_spell
from combat.rules.old_school.wielding import Arm, arms_of, check_arm, damage_dice, to_hit
from combat.rules.speed_dice.actions import (
    AIMED,
    GUARDS,
    SHORTEST_CHARGE,
    SPOKEN,
    STRIKES,
    TITLES,
    Action,
    Parry,
    Slip,
    parry_die,
    parry_result,
    speed_dice,
    why_not,
)

ON_THE_BUTTON = TITLES | {Action.HEAVY: "Heavy", Action.ITEM: "Item", Action.RECOVER: "Pick up"}
IF_ALONE = (Option("go", "Follow through"), Option("hold", "Hold back"))


def slip_fields(fighter: Adventurer, choices: Choices) -> tuple[Field, ...]:
    arms = arms_of(fighter, choices.scene)
    allies = choices.allies(fighter)
    spoken = (action for action in SPOKEN if not (fighter.spells and action is Action.SPELL))
    return (
        weapon_field(fighter, choices.scene),
        *(_action_field(fighter, arm, choices) for arm in arms),
        *(spell_fields(fighter, choices) if fighter.spells else ()),
        choices.target(fighter, *AIMED),
        Field("targets", "Targets", "many", choices.opponents(fighter), when=("action", Action.CLEAVE)),
        Field("guard", "Behind the shield", "many", allies, when=("action", Action.BLOCK), required=False),
        Field(
            "distance",
            "Distance (ft)",
            "number",
            default=("20",),
            when=("action", Action.CHARGE),
            folded=True,
        ),
        *_own_fields(choices.scene),
        Field("text", "What?", "text", when=("action", *spoken)),
        *(_partner_fields(fighter, allies) if allies else ()),
    )


def _partner_fields(fighter: Adventurer, allies: tuple[Option, ...]) -> tuple[Field, ...]:
    """The fields for acting together.

    They are folded away, except on a player's slip for the actions that are most often combined.
    """
    outright = (Action.THROW, Action.ITEM, Action.OTHER) if fighter.is_character else ()
    rest = (action for action in Action if action not in (*GUARDS, *outright))
    partners = Field("partners", "Act together with", "many", allies, required=False, invites=True)
    partnered = ("partners", *(ally.value for ally in allies))
    return (
        *(
            [replace(partners, when=("action", *outright), label="Act together with (optional)")]
            if outright
            else []
        ),
        replace(partners, when=("action", *rest), folded=True),
        Field("if_alone", "If a partner drops out", "one", IF_ALONE, ("go",), partnered, folded=True),
    )


def _own_fields(scene: Skirmish) -> tuple[Field, ...]:
    own = [Option(name, name, _dice(parse(dice))) for name, dice in scene.own_actions.items()]
    options = (Option("", "Anything", scene.rules[ACTION_DIE]), *own)
    field = Field(
        "own", "Which?", "one", options, ("",), ("action", Action.OTHER), required=False, size="small"
    )
    return (field,) if own else ()


def _action_field(fighter: Adventurer, arm: Arm, choices: Choices) -> Field:
    options = []
    for action in Action:
        if action is Action.RECOVER and fighter.id not in choices.scene.dropped:
            continue
        reason = why_not(action, fighter, arm.weapon)
        if reason and arm.weapon.missile:  # most manoeuvres, and an archer needs no telling why
            continue
        if action in (*AIMED, Action.CLEAVE) and not choices.opponents(fighter):
            reason = "Nobody is left to fight."
        hint, note = ("", "") if reason else _explained(action, fighter, arm, choices.scene.rules)
        options.append(Option(action.value, ON_THE_BUTTON[action], hint, reason, note=note))
    options.sort(key=lambda option: bool(option.unavailable))
    default = (options[0].value,)
    return Field(
        "action",
        "Action, and its speed die (low is fast)",
        options=tuple(options),
        default=default,
        when=("weapon", arm.name),
        size="packed",
        folds_unavailable=True,
    )


def _dice(dice: Expression) -> str:
    plain = str(replace(dice, edge=Edge.NONE))
    return plain[1:] if plain.startswith("1d") else plain


@lru_cache(maxsize=4096)
def _explained(action: Action, fighter: Adventurer, arm: Arm, rules: HouseRules) -> tuple[str, str]:
    """An action's hint and note: its speed dice for the button, and its trade-off once it is chosen."""
    weapon, dice = arm.weapon, speed_dice(action, fighter, arm.weapon, rules)
    die = _dice(dice)
    thrown = action is Action.THROW
    once, twice, thrice = (_deals(fighter, weapon, thrown, times) for times in (1, 2, 3))
    blows = ", ".join(_deals(fighter, blow, thrown) for blow in arm.blows)
    wind_up = f"The slower of two {die}; if hurt first, you are off balance."
    odds = _parry_odds(fighter, weapon)
    note = {
        Action.ATTACK: " · ".join((f"Deals {blows}", *weapon.qualities)),
        Action.HEAVY: f"A heavy attack: advantage to hit and on damage. {wind_up}",
        Action.CLEAVE: f"Attack up to {weapon.cleave} foes. {wind_up}",
        Action.CHARGE: f"The faster of two {die}, from {SHORTEST_CHARGE} ft. Deals {twice}. Beware a brace.",
        Action.THROW: f"Deals {once}, and leaves your hand.",
        Action.BRACE: f"Deals {twice} to a slower charger. With no charge, you attack whoever comes near.",
        Action.PARRY: f"If faster, you deal {thrice}. If slower{odds}, you take 3 dice.",
        Action.BLOCK: f"Soaks up {die} damage all round, for you and those behind. Splitting goes through.",
        Action.RECOVER: "Take up what you threw or dropped.",
        Action.SPELL: "At risk if you are hurt first.",
        Action.ITEM: f"You drop the {arm.item}." if weapon.giant else "",
    }.get(action, "")
    if action in STRIKES and (bonus_to_hit(fighter, weapon, thrown).size or edge_for(fighter, "attack").note):
        note = f"{to_hit(fighter, arm.blows if action is Action.ATTACK else (weapon,), thrown)} · {note}"
    pace = {Edge.ADVANTAGE: "slow ", Edge.DISADVANTAGE: "fast "}.get(dice.edge, "")
    hint = "all round" if action is Action.BLOCK else pace + die
    return hint, note


def _deals(fighter: Adventurer, weapon: Weapon, thrown: bool, times: int = 1) -> str:
    return (
        f"{damage_dice(weapon, fighter.damage_bonus, times)}{bonus_to_damage(fighter, weapon, thrown).added}"
    )


@cache
def _chance_of_too_slow(sides: int, against: int) -> float:
    rolls = product(range(1, sides + 1), range(1, against + 1))
    return sum(parry_result(*speeds) is Parry.TOO_SLOW for speeds in rolls) / (sides * against)


def _parry_odds(fighter: Adventurer, weapon: Weapon) -> str:
    """The chance of parrying too slowly against a d6, since a player does not know the foe's weapon."""
    sides = parry_die(fighter, weapon)
    return f" ({percent(_chance_of_too_slow(sides, 6))} against a d6)" if sides else ""


def check_slip(board: Board, scene: Skirmish, fighter: Adventurer, slip: Slip) -> None:
    weapon = check_arm(fighter, scene, slip.weapon).weapon
    if reason := why_not(slip.action, fighter, weapon):
        raise Refused(f"{TITLES[slip.action]}: {reason}", "action")
    if slip.action is Action.CHARGE and slip.distance < SHORTEST_CHARGE:
        raise Refused(f"A charge needs {SHORTEST_CHARGE} ft or more, not {slip.distance}.", "distance")
    if slip.partners and slip.action in GUARDS:
        raise Refused("A parry, block or brace cannot be combined.", "partners")
    if slip.spell:
        check_spell(board, fighter, slip.spell, slip.spell_targets, scene.rules)
    check_aim(board, fighter, weapon, slip)
    for id in slip.guard:
        ally = board.find(id, Adventurer)
        if ally is None or not ally.present or ally.side is not fighter.side:
            raise Refused("Only allies can stand behind a shield.", "guard")


def check_aim(board: Board, fighter: Adventurer, weapon: Weapon, slip: Slip) -> None:
    if spell := spell_named(fighter, slip.spell):
        check_spell_aim(board, spell, slip.spell_targets)
    if slip.action is not Action.CLEAVE:
        for id in (slip.target,) if slip.action in AIMED else slip.named:
            check_target(board, fighter, id)
        return
    if len(slip.targets) > weapon.cleave:
        raise Refused(f"{weapon.name} cleaves up to {weapon.cleave}, not {len(slip.targets)}.", "targets")
    if len(set(slip.targets)) < len(slip.targets):
        raise Refused("A cleave needs different targets.", "targets")
    for id in slip.targets or ("",):
        check_target(board, fighter, id, "targets")


def aimed(action: Action, named: str) -> str:
    joint = {Action.HEAVY: " on ", Action.THROW: " at ", Action.BRACE: " against "}.get(action, " ")
    return TITLES[action] + (joint + named if named else "")


def written(board: Board, who: str, slip: Slip) -> str:
    """The slip as text."""
    title, named = TITLES[slip.action], roll_call(name_of(board, id) for id in slip.named)
    behind = roll_call(name_of(board, id) for id in slip.guard if id != who)
    if slip.spell:
        text = written_spell(board, who, slip.spell, slip.spell_targets, slip.text)
    elif slip.action in SPOKEN:
        heading = slip.own if slip.action is Action.OTHER else title
        text = ": ".join(filter(None, (heading, slip.text))) or title
    elif slip.action is Action.BLOCK and behind:
        text = f"Block, covering {behind}"
    else:
        text = aimed(slip.action, named)
    partners = roll_call(name_of(board, id) for id in slip.partners if id != who)
    return f"{text}, together with {partners}" if partners else text
