"""Speed dice: everyone seals an action, rolls for how quick it is, and the count runs up from 1."""

from collections.abc import Iterable, Mapping
from random import Random

from msgspec.structs import replace

from campaigns.engine.creatures import Side
from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, Event, Viewer
from campaigns.engine.procedure import Outcome, Play
from campaigns.engine.prompts import Button, Prompt, Stage
from campaigns.engine.stand_ins import Known, Wishes
from campaigns.engine.stories.deeds import round_heading
from campaigns.engine.words import roll_call
from campaigns.games.old_school.adventurers import Adventurer
from combat.rules.old_school import settings
from combat.rules.old_school.armoury import armoury_of
from combat.rules.old_school.blows import spelt_out
from combat.rules.old_school.choices import Choices
from combat.rules.old_school.procedure import OldSchool
from combat.rules.old_school.skirmish import BETWEEN, fighters
from combat.rules.old_school.wielding import chosen_arm, giants_dropped
from combat.rules.speed_dice import stand_in
from combat.rules.speed_dice.actions import Action, Slip, speed_dice, why_not, wielded
from combat.rules.speed_dice.count import resolve_count
from combat.rules.speed_dice.count_state import CountState
from combat.rules.speed_dice.orders import DECLARING, RULE, SPEEDS, CountPlay, CountScene, Track, teams
from combat.rules.speed_dice.slips import check_slip, slip_fields, written
from combat.rules.speed_dice.track import TrackView, next_count, track_view

STEP = "step"


class SpeedDice(OldSchool[CountScene, Slip]):
    key = "speed_dice"
    title = "Speed dice"
    scene_type = CountScene
    answer_type = Slip
    settings = (*settings.SPEED_DICE, *settings.SHARED)

    def stage(self, play: CountPlay) -> Stage:
        scene = play.scene
        if scene.between_rounds:
            return self.pause(play, "Next round" if scene.round else "Begin")
        if scene.counting:
            coming = _coming(play)
            step = (Button(f"Next count: {coming}", STEP),) if coming else ()
            buttons = Button("Run the rest" if scene.track.count else "Run it all"), *step
            return Stage(key=scene.stage, title="The count", buttons=buttons, advice=_advice(play))
        choices = Choices(play.board, scene)
        return Stage(
            key=DECLARING,
            title="Declare, face down",
            buttons=(Button("Reveal"),),
            prompts=choices.prompts(
                fighters(play.board, scene), lambda fighter: slip_fields(fighter, choices), at_once=False
            ),
        )

    def check(self, play: CountPlay, prompt: Prompt, answer: Slip) -> None:
        check_slip(play.board, play.scene, play.board.get(prompt.key, Adventurer), answer)

    def stand_in(self, known: Known, random: Random) -> Wishes:
        return stand_in.choose(known, random)

    def describe(self, play: CountPlay, prompt: Prompt, answer: Slip) -> str:
        return written(play.board, prompt.key, answer)

    def whispers(self, play: CountPlay, prompt: Prompt, answer: Slip) -> Mapping[str, str]:
        plan = written(play.board, prompt.key, replace(answer, partners=()))
        text = f"{prompt.name} asks you to act together ({plan})."
        return {id: text for id in answer.partners if id != prompt.key}

    def resolve(self, play: CountPlay, dice: Dice) -> Outcome:
        scene = play.scene
        if scene.between_rounds:
            scene = replace(
                scene.with_round_start(play.board),
                stage=DECLARING,
                track=Track(),
                own_actions=armoury_of(play.board).actions,
            )
            return Outcome(play.board.put(scene), (round_heading(scene.round),))
        return _count_up(play, dice) if scene.counting else _roll_speeds(play, dice)

    def is_round_played(self, play: CountPlay) -> bool:
        return play.scene.between_rounds or bool(play.scene.track.count)

    def view(self, play: CountPlay, viewer: Viewer) -> TrackView:
        return track_view(play, viewer)


def _coming(play: CountPlay) -> int | None:
    return next_count(CountState(play, play.scene.track.count + 1))


def _advice(play: CountPlay) -> str:
    track = play.scene.track
    advice = []
    if track.cast:
        advice.append("A spell has gone off. Apply what it does before the count goes on.")
    now = CountState(play, track.count + 1)
    if any(order.speed > track.count and now.is_hurt_casting(order) for order in now.orders.values()):
        advice.append("A caster is hurt. If the spell is lost, press Change and mark them interrupted.")
    return " ".join(advice)


def _roll_speeds(play: CountPlay, dice: Dice) -> Outcome:
    scene = play.scene
    declared = [fighter for fighter in fighters(play.board, scene) if fighter.id in play.answers]
    slips, rolled, sums, thrown, dropped = {}, {}, {}, {}, []
    for fighter in declared:
        slip = play.answers[fighter.id]
        weapon = wielded(fighter, scene, slip)
        if reason := why_not(slip.action, fighter, weapon):
            sums[fighter.id] = f"can no longer {slip.action} ({reason.removesuffix('.')})"
            continue
        purpose, measure = ("block", "a shield pool of ") if slip.action is Action.BLOCK else ("speed", "")
        speed = scene.own_actions.get(slip.own) or speed_dice(slip.action, fighter, weapon, scene.rules)
        roll = dice.total(fighter.id, purpose, speed)
        slips[fighter.id], rolled[fighter.id], thrown[fighter.id] = slip, roll.value, roll.throw()
        sums[fighter.id] = f"{measure}{spelt_out(roll).sum}"
        using = "" if slip.action is Action.ITEM else chosen_arm(fighter, scene, slip.weapon).item
        dropped += [(fighter, giant) for giant in giants_dropped(fighter, scene, using)]
    pools = {id: rolled.pop(id) for id, slip in slips.items() if slip.action is Action.BLOCK}
    slowest = {team: max(rolled[id] for id in team) for team in set(teams(slips).values())}
    speeds = rolled | {id: speed for team, speed in slowest.items() for id in team}
    lines = [
        _read_out((fighter.name, sums[fighter.id]) for fighter in declared if fighter.side is side)
        for side in Side
    ]
    kind = SPEEDS if len(slips) == len(declared) else ""
    events = [Event(EVERYONE, f"Speed dice. {line}.", RULE, kind=kind) for line in lines if line]
    events += [
        Event(EVERYONE, f"{fighter.name} drops the {giant}.", "old-school#weapons")
        for fighter, giant in dropped
    ]
    scene = scene.dropping((fighter.id, giant) for fighter, giant in dropped)
    scene = replace(scene, stage="count-0", track=Track(speeds, pools, thrown=thrown))
    facts = {"speeds": {fighter.name: speeds[fighter.id] for fighter in declared if fighter.id in speeds}}
    return Outcome(play.board.put(scene), events, facts)


def _read_out(sums: Iterable[tuple[str, str]]) -> str:
    """The speed rolls as one line.

    Those who rolled alike are named together, so that a mob of 40 takes six entries.
    """
    alike: dict[str, list[str]] = {}
    for name, text in sums:
        alike.setdefault(text, []).append(name)
    return "; ".join(f"{roll_call(names)}: {text}" for text, names in alike.items())


def _count_up(play: CountPlay, dice: Dice) -> Outcome:
    """Resolves counts in order.

    It stops at a spell that is put at risk, or whose effect is not worked out: the Warden must rule first.
    """
    stop = _coming(play) if play.choice == STEP else None
    track = play.scene.track
    events: list[Event] = []
    for number in sorted({speed for speed in track.speeds.values() if speed > track.count}):
        flagged = play.scene.track.flagged
        outcome = resolve_count(play, number, dice)
        play = Play(outcome.board.get(play.scene.id, CountScene), outcome.board, play.answers)
        events += outcome.events
        needs_warden = play.scene.track.cast or play.scene.track.flagged != flagged
        if (number == stop or needs_warden) and _coming(play):
            return Outcome(play.board.put(replace(play.scene, stage=f"count-{number}")), events)
    return Outcome(play.board.put(replace(play.scene, stage=BETWEEN)), events)


SPEED_DICE = SpeedDice()
