"""A fixed cast, and a way to press through a procedure's stages with no table."""

from campaigns.engine.dice import ScriptedDice
from campaigns.engine.events import Role, Viewer
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.procedure import Play, advance
from campaigns.games.mothership.spacers import Spacer
from campaigns.table.panels.results import drawn_results
from ships.rules.ship import Ship

ALICE = Spacer(id="alice", name="Alice")
BOB = Spacer(id="bob", name="Bob")
FREIGHTER = Ship(id="freighter", name="Freighter", speed=37, combat=30, fuel=8, tank=8, crew=("alice", "bob"))
PATROL = Ship(id="patrol", name="Patrol", speed=57, combat=50, fuel=10, tank=10)
CUTTER = Ship(id="cutter", name="Cutter", speed=40, combat=40, fuel=4, tank=4)


def player(character):
    return Viewer(Role.PLAYER, "seat", (character.id,))


def heard(events, character):
    return [event.text for event in events if player(character).hears(event.audience)]


def cards_for(viewer, events):
    """The cards as that viewer's screen joins them."""
    return [drawn.card for drawn in drawn_results(event for event in events if viewer.hears(event.audience))]


def endings(events):
    return [event.text for event in events if event.tone == "grave"]


class Game:
    def __init__(self, procedure, scene, *pieces):
        self.procedure = procedure
        self.board = Board((ALICE, BOB, FREIGHTER, PATROL)).put(*pieces, scene)
        self.events = []

    def __getitem__(self, id):
        return self.board.get(id, Piece)

    @property
    def scene(self):
        return self.board.scene

    @property
    def stage(self):
        return self.procedure.stage(Play(self.scene, self.board))

    def view(self, character):
        return self.procedure.view(Play(self.scene, self.board), player(character))

    def put(self, *pieces):
        self.board = self.board.put(*pieces)

    def press(self, answers=None, faces=None, *, button=0, dice=None):
        stage = self.stage
        play = Play(self.scene, self.board, answers or {}, stage.buttons[button].choice)
        self.outcome = advance(
            self.procedure, play, stage, dice or ScriptedDice(faces or {}), self.scene.rules
        )
        self.board = self.outcome.board
        self.events += self.outcome.events
        return self
