"""What the old-school procedures do alike: the pause between rounds, and the end of the fight."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from campaigns.engine.creatures import Side, characters
from campaigns.engine.events import EVERYONE, WARDEN, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import A, Outcome, Play, Procedure
from campaigns.engine.prompts import Button, Stage
from campaigns.engine.refusal import Refused
from campaigns.engine.stories.telling import Account, Sentence
from campaigns.engine.words import counted, head_count, listed, unlabelled
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.party.rules.xp import add_pending
from combat.rules.old_school.skirmish import K, Skirmish, fight_on, foes_entered, has_fled
from combat.rules.story.fight import tell_fight

PARTY = "party"


class OldSchool(Procedure[K, A]):
    def pause(self, play: Play[K, A], button: str, advice: str = "") -> Stage:
        """The stage before each round."""
        sides = {fighter.side for fighter in play.board.all(Adventurer) if fighter.standing}
        if Side.FOES not in sides:
            advice = "No foe stands. End the scene, or add more." if play.scene.round else "Add the foes."
        title = f"Round {play.scene.round} is over" if play.scene.round else "A fight is coming"
        return Stage(
            key=play.scene.stage, title=title, buttons=(Button(button),), advice=advice, opens_round=True
        )

    def roller(self, play: Play[K, A], who: str) -> str:
        """Who throws the real dice. The characters take turns at the party's, a round each."""
        players = [character.id for character in characters(play.board) if character.standing]
        return players[(play.scene.round - 1) % len(players)] if who == PARTY and players else who

    def summary(self, play: Play[K, A], history: Sequence[Event]) -> str:
        foes = foes_entered(play.board)
        if not foes or not (played := self.rounds_played(play, history)):
            return ""
        rounds = counted(played, "round")
        fell = [foe for foe in foes if foe.down]
        fled = [foe for foe in foes if has_fled(foe)]
        fates = ", and ".join(
            f"{_some_of(foes, some)} {fate}" for some, fate in ((fell, "fell"), (fled, "fled")) if some
        )
        opening = f"The party fought {head_count(foe.name for foe in foes)} for {rounds}"
        ending = "None was left standing" if len(foes) > 1 and len(fell) == len(foes) else fates
        return ". ".join(filter(None, (opening, ending, _cost(play.board, history)))) + "."

    def story(self, account: Account) -> list[Sentence]:
        return tell_fight(account, "party")

    def close(self, play: Play[K, A], history: Sequence[Event]) -> Outcome:
        outcome = super().close(play, history)
        beaten = [foe for foe in foes_entered(play.board) if not foe.standing]
        unpriced = head_count(foe.name for foe in beaten if not foe.xp)
        reminder = [Event(WARDEN, f"No XP is written down for {unpriced}. Award XP gives some by hand.")]
        rejoined = _rejoin(add_pending(outcome.board, beaten))
        return Outcome(rejoined.board, (*outcome.events, *(reminder if unpriced else ()), *rejoined.events))


def _rejoin(board: Board) -> Outcome:
    """Brings back allies who fled. Whether a retainer has gone for good is left to the Warden."""
    fled = [ally for ally in board.all(Adventurer) if ally.side is Side.PARTY and has_fled(ally)]
    names = listed(ally.name for ally in fled)
    text = f"Back with the party after running: {names}. Let anyone who stays away sit out."
    return Outcome(board.put(*(ally.staged(True) for ally in fled)), [Event(WARDEN, text)] if fled else [])


def _some_of(foes: Sequence[Adventurer], some: Sequence[Adventurer]) -> str:
    """Counts `some` of the foes for a report: "1 Goblin", since a reader has not met "Goblin 4"."""
    entered = Counter(unlabelled(foe.name) for foe in foes)
    kinds = Counter(unlabelled(foe.name) for foe in some)
    lone = {kind for kind, number in kinds.items() if number == 1 and entered[kind] > 1}
    return head_count(f"1 {kind}" if (kind := unlabelled(foe.name)) in lone else foe.name for foe in some)


def _cost(board: Board, history: Sequence[Event]) -> str:
    """A sentence on who in the party went down, if anyone did."""
    felled = {event.data["who"] for event in history if event.kind == "fall"}
    party = [fighter for fighter in board.all(Adventurer) if fighter.side is Side.PARTY]
    names = [member.name for member in party if member.id in felled or (member.present and member.down)]
    return f"{listed(names)} went down" if names else ""


def switch(board: Board, to: OldSchool[Any, Any]) -> Outcome:
    """Changes the running fight to another procedure, between rounds."""
    scene = fight_on(board, Skirmish)
    if not scene.between_rounds:
        raise Refused("The procedure can change between rounds. Finish this round first.")
    kept = {name: getattr(scene, name) for name in Skirmish.__struct_fields__}
    changed = to.scene_type(**kept | {"procedure": to.key})
    return Outcome(board.put(changed), (Event(EVERYONE, f"The fight goes on with: {to.title}."),))
