"""A round of turns, in which creatures act one at a time and nothing is declared ahead."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Side, named_target
from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome, Play
from campaigns.engine.prompts import Button, Field, Option, Prompt, Stage
from campaigns.engine.stand_ins import Known, Wishes
from campaigns.engine.stories.deeds import Deed, actor, noting, round_heading
from campaigns.engine.words import roll_call, short
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import Weapon
from combat.rules.old_school import blows, cards, spell_fields, stand_in
from combat.rules.old_school.after_blows import after_blows
from combat.rules.old_school.casting import cast_at_once
from combat.rules.old_school.choices import Choices, check_target, weapon_field
from combat.rules.old_school.procedure import OldSchool
from combat.rules.old_school.skirmish import BETWEEN, Skirmish, band_name, bands, fitting_a_line, name_of
from combat.rules.old_school.wielding import (
    arms_of,
    check_arm,
    chosen_arm,
    to_hit,
    usual_blows,
    weapon_suffix,
)

RECOVER = Option("recover", "Pick up a weapon")
CAST = Option(spell_fields.ACTION, "Cast a spell")


class TurnAction(Struct, frozen=True):
    action: str = "attack"  # or "spell", "recover" or "other". Speed-dice slips are read as these too
    weapon: str = ""
    target: str = ""
    mounted: bool = False  # in stored rounds; a slip now names the mounted weapon
    text: str = ""
    spell: str = ""  # blank for one that is not on the sheet
    targets: tuple[str, ...] = ()  # of a spell that can have several

    @property
    def spell_targets(self) -> tuple[str, ...]:
        return self.targets or ((self.target,) if self.target else ())


class TurnScene(Skirmish, frozen=True, kw_only=True, tag="turns"):
    turns: tuple[tuple[str, ...], ...] = ()
    turn: int = 0
    acted: tuple[str, ...] = ()  # in this turn
    stood: tuple[str, ...] = ()  # who was standing as this turn began
    shared: bool = False  # both sides act in this turn, so one who falls in it still acts
    by_sides: bool = False  # a newcomer whose group has no turn left joins their side's

    def lineup(self, board: Board) -> tuple[tuple[str, ...], ...]:
        """The turns, with newcomers placed in them. Those who are down get a place in case they get up."""
        turns = [list(ids) for ids in self.turns]
        placed = {id for ids in turns for id in ids}
        for fighter in board.all(Adventurer):
            if fighter.id not in placed and fighter.present and fighter.from_round <= self.round:
                self._turn_for(board, fighter, turns).append(fighter.id)
        return tuple(map(tuple, turns))

    def _turn_for(self, board: Board, newcomer: Adventurer, turns: list[list[str]]) -> list[str]:
        """The last turn left to their group, or else to their side, or else a new one at the end."""
        left = [(ids, members(board, ids)) for ids in reversed(turns[self.turn :])]
        # A newcomer who adds no band to a turn belongs to one that is already in it.
        found = [ids for ids, acting in left if len(bands([*acting, newcomer])) == len(bands(acting))]
        if self.by_sides:
            found += [ids for ids, acting in left if any(other.side is newcomer.side for other in acting)]
        if not found:
            turns.append([])
        return found[0] if found else turns[-1]

    def at_turn(self, board: Board, first: int) -> Self:
        """The scene at the first turn from `first` on in which somebody stands, or at the round's end."""
        scene = replace(self, turns=self.lineup(board), acted=())
        for turn in range(first, len(scene.turns)):
            if standing := [fighter for fighter in members(board, scene.turns[turn]) if fighter.standing]:
                shared = len({fighter.side for fighter in standing}) > 1
                stood = tuple(fighter.id for fighter in board.all(Adventurer) if fighter.standing)
                return replace(scene, stage=f"turn-{turn}", turn=turn, stood=stood, shared=shared)
        return replace(scene, stage=BETWEEN, turn=len(scene.turns), stood=(), shared=False)

    def may_act(self, fighter: Adventurer) -> bool:
        return fighter.standing or (self.shared and fighter.present and fighter.id in self.stood)

    def yet_to_act(self, board: Board, only: str = "") -> Iterator[Adventurer]:
        """Those who can still act in this turn, or with `only` just that one, if they can."""
        ids, acted = self.lineup(board)[self.turn], set(self.acted)
        if only:
            ids = (only,) if only in ids else ()
        waiting = (board.find(id, Adventurer) for id in ids if id not in acted)
        return (fighter for fighter in waiting if fighter and self.may_act(fighter))


TurnPlay = Play[TurnScene, TurnAction]


class TurnView(Struct, frozen=True):
    title: str
    state: Literal["past", "now", "coming"]
    mine: bool


def members(board: Board, ids: Sequence[str]) -> list[Adventurer]:
    return [fighter for id in ids if (fighter := board.find(id, Adventurer)) and fighter.present]


def turn_names(board: Board, ids: Sequence[str]) -> list[str]:
    acting = members(board, ids)
    acting = [fighter for fighter in acting if fighter.standing] or acting
    party = [fighter for fighter in acting if fighter.side is Side.PARTY]
    others = [fighter for fighter in board.all(Adventurer) if fighter.side is Side.PARTY and fighter.standing]
    whole = len(party) > 1 and {fighter.id for fighter in others} <= set(ids)
    names = [band_name(band) for band in bands(acting).values() if not (whole and band[0].side is Side.PARTY)]
    return list(dict.fromkeys(["The party", *names] if whole else names))


def turn_views(play: TurnPlay, characters: Sequence[str]) -> tuple[TurnView, ...]:
    views = []
    for number, ids in enumerate(play.scene.lineup(play.board)):
        if title := roll_call(map(short, turn_names(play.board, ids))):
            mine = any(id in characters for id in ids)
            views.append(TurnView(title, _turn_state(number, play.scene.turn), mine))
    return tuple(views)


def _turn_state(number: int, now: int) -> Literal["past", "now", "coming"]:
    if number == now:
        return "now"
    return "past" if number < now else "coming"


class TakingTurns(OldSchool[TurnScene, TurnAction]):
    scene_type = TurnScene
    answer_type = TurnAction
    by_sides = False

    @abstractmethod
    def opening(self, play: TurnPlay) -> Stage: ...

    @abstractmethod
    def order(self, play: TurnPlay, dice: Dice) -> tuple[list[list[Adventurer]], Sequence[Event]]:
        """This round's turns, of which some may be empty, and how they were settled."""

    def stage(self, play: TurnPlay) -> Stage:
        scene, board = play.scene, play.board
        if scene.between_rounds:
            return self.opening(play)
        coming = scene.at_turn(board, scene.turn + 1)
        label = "" if coming.between_rounds else fitting_a_line(turn_names(board, coming.turns[coming.turn]))
        return Stage(
            key=scene.stage,
            title=f"Turn: {fitting_a_line(turn_names(board, coming.turns[scene.turn])) or 'nobody'}",
            buttons=(Button(f"Next turn: {label}" if label else "End the round"),),
            prompts=_prompts(play),
            advice="Nobody has to tap. Roll for whoever speaks, or just move on.",
        )

    def stage_for(self, play: TurnPlay, prompt: str) -> Stage:
        if play.scene.between_rounds:
            return self.opening(play)
        return Stage(key=play.scene.stage, title="", buttons=(), prompts=_prompts(play, prompt))

    def check(self, play: TurnPlay, prompt: Prompt, answer: TurnAction) -> None:
        if answer.action == CAST.value and answer.spell:
            caster = play.board.get(prompt.key, Adventurer)
            spell_fields.check_spell(play.board, caster, answer.spell, answer.spell_targets, play.rules)
        elif answer.action == "attack":
            fighter = play.board.get(prompt.key, Adventurer)
            check_arm(fighter, play.scene, answer.weapon)
            check_target(play.board, fighter, answer.target)

    def is_round_played(self, play: TurnPlay) -> bool:
        return bool(play.scene.between_rounds or play.scene.turn or play.scene.acted)

    def stand_in(self, known: Known, random: Random) -> Wishes:
        return stand_in.choose(known, random)

    def describe(self, play: TurnPlay, prompt: Prompt, answer: TurnAction) -> str:
        if answer.action == RECOVER.value:
            return RECOVER.label
        if answer.action == CAST.value:
            named = answer.spell_targets
            return spell_fields.written_spell(play.board, prompt.key, answer.spell, named, answer.text)
        if answer.action != "attack":
            return answer.text or "Something else"
        return f"Attack {name_of(play.board, answer.target)}"

    def resolve(self, play: TurnPlay, dice: Dice) -> Outcome:
        scene, board = play.scene, play.board
        if not scene.between_rounds:
            return Outcome(board.put(scene.at_turn(board, scene.turn + 1)))
        order, events = self.order(play, dice)
        turns = tuple(tuple(fighter.id for fighter in turn) for turn in order if turn)
        scene = replace(scene.with_round_start(board), turns=turns, turn=0, by_sides=self.by_sides).at_turn(
            board, 0
        )
        names = [[fighter.name for fighter in turn] for turn in order if turn]
        return Outcome(board.put(scene), (round_heading(scene.round), *events), {"order": names})

    def act(self, play: TurnPlay, prompt: str, dice: Dice) -> Outcome:
        board, move = play.board, play.answers[prompt]
        fighter = board.find(prompt, Adventurer)
        if fighter is None or not play.scene.may_act(fighter):
            return Outcome(board)
        board = board.put(replace(play.scene, acted=(*play.scene.acted, prompt)))
        if move.action == RECOVER.value:
            rearmed = board.get(play.scene.id, TurnScene).rearming(fighter.id)
            return Outcome(board.put(rearmed), (Event(EVERYONE, f"{fighter.name} picks up a weapon."),))
        if move.action == CAST.value:
            return _cast(board, play.scene, fighter, move, dice)
        if move.action != "attack":
            said = Event(EVERYONE, f"{fighter.name}: {move.text or 'something else'}")
            return Outcome(board, (noting(said, Deed("try", actor(fighter), means=move.text)),))
        events: list[Event] = []
        for weapon in chosen_arm(fighter, play.scene, move.weapon, move.mounted).blows:
            blow = _strike(board, play.scene, fighter, move.target, weapon, dice)
            board = blow.board
            events += blow.events
        return Outcome(board, events)


def _prompts(play: TurnPlay, only: str = "") -> tuple[Prompt, ...]:
    choices, acting = (
        Choices(play.board, play.scene, play.scene.stood),
        play.scene.yet_to_act(play.board, only),
    )
    return choices.prompts(acting, lambda fighter: _fields(fighter, choices), at_once=True)


def _fields(fighter: Adventurer, choices: Choices) -> tuple[Field, ...]:
    arms = arms_of(fighter, choices.scene)
    none_left = "" if choices.has_opponent(fighter) else "Nobody is left to attack."
    # A lone weapon is folded away, so the attack names it.
    held = weapon_suffix(arms[0].weapon) if len(arms) == 2 and len(arms[0].blows) == 1 else ""
    actions = (
        Option("attack", "Attack", to_hit(fighter, usual_blows(fighter, choices.scene)) + held, none_left),
        *([CAST] if fighter.spells else []),
        *([RECOVER] if fighter.id in choices.scene.dropped else []),
        Option("other", "Something else", "A move, a word" if fighter.spells else "A spell, a move, a word"),
    )
    return (
        Field("action", "Action", options=actions, default=("other" if none_left else "attack",)),
        replace(weapon_field(fighter, choices.scene), when=("action", "attack")),
        *(spell_fields.spell_fields(fighter, choices) if fighter.spells else ()),
        choices.target(fighter, "attack"),
        Field("text", "What?", "text", when=("action", "other")),
    )


def _cast(board: Board, scene: Skirmish, caster: Adventurer, move: TurnAction, dice: Dice) -> Outcome:
    if not move.spell:
        text = f"{caster.name} casts {move.text.rstrip('.') or 'a spell'}. The Warden says what comes of it."
        event = Event(EVERYONE, text, "old-school#spells")
        return Outcome(board, (noting(event, Deed("cast", actor(caster), means=move.text.rstrip("."))),))
    outcome = cast_at_once(
        board, caster, move.spell, move.spell_targets, dice, scene.rules, hurt_first=scene.has_hurt(caster)
    )
    words = [Event(EVERYONE, f"{caster.name}: {move.text}")] if move.text else []
    return Outcome(outcome.board, (*outcome.events, *words))


def _strike(
    board: Board, scene: Skirmish, attacker: Adventurer, named: str, weapon: Weapon, dice: Dice
) -> Outcome:
    target = blows.actual_target(attacker, named_target(board, named, Adventurer), board.all(Adventurer))
    if target is None:
        return Outcome(board, (Event(EVERYONE, f"{attacker.name} has nobody left to attack.", blows.RULE),))
    swing = blows.roll_swing(
        dice, attacker, target, weapon, blows.weapon_edges(weapon, scene.cramped), scene.rules
    )
    dice.settle()
    damage = None
    if dice.judge(attacker.id, "attack", swing.natural) is blows.Aim.HIT:
        damage = blows.roll_damage(dice, attacker, weapon)
        blows.hp_of(target, dice)
        dice.settle()
        target = target.hurt(damage.value)
    instead = "" if target.id == named else f", in place of {name_of(board, named)}"
    opening = f"{attacker.name} attacks {target.name}{instead}{weapon_suffix(weapon)}"
    events = blows.tell_swing(
        opening, cards.attack_name(weapon), attacker, target, swing, damage, scene.rules, weapon
    )
    falls = blows.tell_falls([target]) if target.down else []
    after = after_blows(board.put(target), [(attacker.id, weapon)])
    return Outcome(after.board, (*events, *falls, *after.events))
