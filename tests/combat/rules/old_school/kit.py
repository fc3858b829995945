"""A fight without a table: the rules, a board, and dice that are given."""

from campaigns.engine.creatures import Side
from campaigns.engine.dice import ScriptedDice
from campaigns.engine.events import Role, Viewer
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Play, advance
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import weapon_named

WARDEN = Viewer(Role.WARDEN)
SCREEN = Viewer(Role.SCREEN)


def hero(name, *weapons, **sheet):
    arms = tuple(weapon_named(weapon) for weapon in weapons)
    return Adventurer(**{"id": name, "name": name, "max_hp": 20, "ac": 10, "weapons": arms} | sheet)


def foe(name, *weapons, **sheet):
    return hero(name, *weapons, **{"side": Side.FOES, "morale": 7} | sheet)


class Fight:
    def __init__(self, procedure, *creatures, **rules):
        scene = procedure.scene_type(
            id="scene", name="Fight", procedure=procedure.key, rules=HouseRules(rules)
        )
        self.procedure, self.board = procedure, Board((scene, *creatures))
        self.answers, self.events = {}, []

    def __getitem__(self, id):
        return self.board.get(id, Adventurer)

    @property
    def play(self):
        return Play(self.board.scene, self.board, self.answers)

    @property
    def stage(self):
        return self.procedure.stage(self.play)

    def prompt(self, key):
        return next(prompt for prompt in self.stage.prompts if prompt.key == key)

    def view(self, viewer=WARDEN):
        return self.procedure.view(self.play, viewer)

    def apply(self, outcome):
        self.board = outcome.board
        self.events += outcome.events
        return outcome

    def press(self, dice=None, choice=""):
        if self.stage.opens_round:
            self.answers = {}
        play = Play(self.board.scene, self.board, self.answers, choice)
        return self.apply(advance(self.procedure, play, self.stage, ScriptedDice(dice or {}), play.rules))

    def declare(self, **answers):
        for key, answer in answers.items():
            self.procedure.check(self.play, self.prompt(key), answer)
        self.answers |= answers

    def act(self, who, deed, dice=None):
        self.declare(**{who: deed})
        return self.apply(self.procedure.act(self.play, who, ScriptedDice(dice or {})))

    def heard(self, viewer=SCREEN):
        return "\n".join(event.text for event in self.events if viewer.hears(event.audience))
