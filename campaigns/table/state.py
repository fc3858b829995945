"""One campaign's table, read once, changed in memory and saved together."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import msgspec
from django.http import Http404
from django.utils import timezone

from campaigns.engine.changes import difference
from campaigns.engine.conditions import end_rounds
from campaigns.engine.creatures import Creature
from campaigns.engine.events import EVERYONE, Event, Role, Viewer
from campaigns.engine.pieces import Board, Piece, Scene, SideScene
from campaigns.engine.procedure import Outcome, Play
from campaigns.engine.prompts import Stage
from campaigns.engine.refusal import Refused
from campaigns.engine.roster import enter, staged
from campaigns.models import Campaign
from campaigns.table import queries, registry, storage, table_time
from campaigns.table.current_stage import CurrentStage, VisibleAnswers
from campaigns.table.models import Line, Round, Seat, Step
from campaigns.table.plugins import ChangeKind
from campaigns.table.records import Closing, RoundRecord
from campaigns.tokens import new_id

T = TypeVar("T")

THE_WARDEN = Viewer(Role.WARDEN)
THE_SCREEN = Viewer(Role.SCREEN)


def round_key(scene: Scene, back: int = 0) -> str:
    """The `Round.key` of the scene's present round, or of the one that many rounds back."""
    return f"{scene.id}:{scene.round - back}"


def socket_group(campaign: Campaign, viewer: Viewer) -> str:
    """The channel-layer group that this viewer's sockets join."""
    # A screen's group follows its token, so one on a replaced link hears nothing more.
    name = campaign.screen_token if viewer.role is Role.SCREEN else viewer.seat or viewer.role
    return f"{campaign.id}.{name}"


class TableState:
    """A campaign's board, seats and rounds.

    Get one from `changing` to change the table, or make one to read it.
    """

    def __init__(self, campaign_id: str, *, lock: bool = False) -> None:
        if (stored := storage.load(campaign_id, lock=lock)) is None:
            raise Http404
        self.table, self.board = stored
        self.campaign = self.table.campaign
        self.system = registry.systems[self.campaign.system]
        self.all_seats = queries.seats_of(campaign_id)
        self.clock = timezone.now()  # for deadlines, and all else that a clock outside the table will judge
        self.now = (table_time.advance if lock else table_time.at)(self.table, self.clock)  # for what happens
        self.dismissed: list[str] = []  # groups whose sockets are to be closed
        self.change_kind: ChangeKind | None = None  # limits which panels are rebuilt
        self.concerned: set[str] = set()  # the seats that may read a slip just written, or are invited by it
        self.by_player = False  # set for a change that a player makes
        self.undoing = False  # set for a press of Undo
        self.handed_over: list[str] = []  # the pieces that this change has given to stand-ins
        self._stored_board = self.board
        self._stage_cache: tuple[Play[Any, Any], Stage] | None = None
        self._rounds: dict[str, tuple[Round, RoundRecord]] = {}
        self._lines: list[Line] = []
        self._memo: dict[Callable[[TableState], Any], Any] = {}

    # Reading

    @property
    def game_title(self) -> str:
        return self.campaign.game_title or self.system.title

    @property
    def seats(self) -> list[Seat]:
        """The seats that play a character, without those that are waiting or were turned away."""
        return [seat for seat in self.all_seats if seat.characters]

    def seats_of(self, *characters: str) -> list[Seat]:
        wanted = set(characters)
        return [seat for seat in self.all_seats if not wanted.isdisjoint(seat.characters)]

    def players_of(self, *characters: str) -> list[Seat]:
        """Like `seats_of`, without those for whom a stand-in is playing."""
        return self.seats_of(*(id for id in characters if id not in self.table.stand_ins))

    def in_person(self, viewer: Viewer) -> Viewer:
        """The viewer without the characters that a stand-in plays, of whom nothing is asked."""
        if not self.table.stand_ins:
            return viewer
        own = tuple(id for id in viewer.characters if id not in self.table.stand_ins)
        return Viewer(viewer.role, viewer.seat, own)

    def uses_real_dice(self, character: str) -> bool:
        return character in self.table.real_dice and character not in self.table.stand_ins

    def find_seat(self, id: str) -> Seat | None:
        return next((seat for seat in self.all_seats if seat.id == id), None)

    def viewer(self, seat: Seat) -> Viewer:
        return Viewer(Role.PLAYER, seat.id, tuple(seat.characters))

    def played_by(self, viewer: Viewer) -> list[Creature]:
        """The viewer's characters, the living first.

        The first heads the phone and signs its notes and rolls.
        """
        found = (self.board.find(id, Creature) for id in viewer.characters)
        played = (character for character in found if character and not character.retired)
        return sorted(played, key=lambda character: character.dead)

    def characters_of(self, seat: Seat) -> list[Creature]:
        return self.played_by(self.viewer(seat))

    def changed_pieces(self) -> list[Piece]:
        """Those that have been put on the board since it was loaded or saved."""
        return self.board.not_on(self._stored_board)

    def record(self, key: str) -> RoundRecord:
        self._fetch_rounds(key)
        return self._rounds[key][1]

    def round_record(self, scene: Scene, back: int = 0) -> RoundRecord:
        self._fetch_rounds(round_key(scene), round_key(scene, back=1))
        return self.record(round_key(scene, back))

    def opening(self, current: CurrentStage) -> list[Closing]:
        """The closing that opened this round, if one did. It is kept with the round before."""
        return self.round_record(current.play.scene, back=1).done[-1:]

    def resolved(self, current: CurrentStage) -> list[Closing]:
        """The closings whose results this round shows, in order."""
        return [*self.opening(current), *current.record.done]

    def replace_record(self, key: str, record: RoundRecord) -> None:
        self._fetch_rounds(key)
        self._rounds[key] = self._rounds[key][0], record

    def current_stage(self, token: str | None = None) -> CurrentStage:
        """The running scene's present stage. With `token`, refuses unless it names that stage."""
        if (scene := self.board.scene) is None:
            raise Refused("That scene is over." if token else "No scene is running.")
        procedure, record = registry.procedures[scene.procedure], self.round_record(scene)
        play = Play(scene, self.board, dict(VisibleAnswers(procedure, record)))
        if self._stage_cache is None or self._stage_cache[0] != play:
            self._stage_cache = play, procedure.stage(play)
        current = CurrentStage(procedure, play, self._stage_cache[1], round_key(scene), record)
        if token is not None and token != current.token:
            raise Refused("Too late: that part of the round is closed.")
        return current

    def stage_for(self, prompt: str) -> CurrentStage | None:
        """The running scene's stage, if there is one. With an `at_once` prompt, it may ask for that alone."""
        if (scene := self.board.scene) is None:
            return None
        if not prompt:
            return self.current_stage()
        procedure, record = registry.procedures[scene.procedure], self.round_record(scene)
        play = Play(scene, self.board, VisibleAnswers(procedure, record))
        return CurrentStage(procedure, play, procedure.stage_for(play, prompt), round_key(scene), record)

    def side_stages(self) -> list[CurrentStage]:
        """The stage of each side scene that is still open."""
        scenes = [scene for scene in self.board.side_scenes if not scene.closed]
        self._fetch_rounds(*map(round_key, scenes))
        stages = []
        for scene in scenes:
            procedure, record = registry.side_procedures()[scene.procedure], self.record(round_key(scene))
            play = Play(scene, self.board, dict(VisibleAnswers(procedure, record)))
            stages.append(CurrentStage(procedure, play, procedure.stage(play), round_key(scene), record))
        return stages

    def open_stages(self) -> list[CurrentStage]:
        """The running scene's stage, if there is one, and then those of the side scenes."""
        return [*([self.current_stage()] if self.board.scene else []), *self.side_stages()]

    def open_stage(self, token: str) -> CurrentStage:
        """The stage that the token names, whether it is the scene's or a side scene's."""
        if token.rpartition(":")[2] != SideScene.STAGE:
            return self.current_stage(token)
        if found := next((side for side in self.side_stages() if side.token == token), None):
            return found
        raise Refused("Too late: that is no longer asked.")

    def once(self, read: Callable[["TableState"], T]) -> T:
        """Caches `read(self)` until the next save, so that panels share work between viewers."""
        if read not in self._memo:
            self._memo[read] = read(self)
        answer: T = self._memo[read]
        return answer

    def _fetch_rounds(self, *keys: str) -> None:
        if missing := [key for key in keys if key not in self._rounds]:
            found = {row.key: row for row in queries.rounds_of(self.campaign.id, missing)}
            for key in missing:
                row = found.get(key) or Round(campaign=self.campaign, key=key, record=_EMPTY_RECORD)
                self._rounds[key] = row, _RECORDS.decode(row.record)

    # Changing

    def say(self, *events: Event) -> None:
        """Adds to the log without changing the game, so there is nothing to undo."""
        self._log(events, None, self.board.scene)

    def step(
        self, label: str, outcome: Outcome, *, aside: bool = False, round: str = "", undoable: bool = True
    ) -> Step:
        """Applies the outcome as one step that can be undone, and logs its events.

        Whoever hears any of the events may also read the label. A step belongs to the running scene, unless
        it is `aside`: then the scene's Undo passes over it.
        """
        scene, board, events = self.board.scene, outcome.board, list(outcome.events)
        if outcome.ends or outcome.then:
            board, closing_events = self._clear_scene(board, events)
            events += closing_events
        opening_events: list[Event] = []
        if outcome.then:
            board, opening_events = self._open_scene(board, outcome)
        owner = None if aside else board.scene or scene
        no_scene = Step.PLAYERS_OWN if self.by_player else ""
        step = Step(
            campaign_id=self.campaign.id,
            scene=owner.id if owner else no_scene,
            round=round,
            label=label,
            changes=msgspec.json.encode(difference(self.board, board)).decode(),
            undoable=undoable,
            created=self.now,
        )
        queries.insert_step(step)
        self.board = board
        self._log(events, step, scene if scene and not aside else owner)
        self._log(opening_events, step, board.scene)
        return step

    def _clear_scene(self, board: Board, events: list[Event]) -> tuple[Board, Iterable[Event]]:
        if (scene := board.scene) is None:
            return board, ()
        self.write_log()
        lines = Line.objects.filter(campaign=self.campaign, scene=scene.id, to_table=True, undone=False)
        history = [line.event for line in lines.order_by("id")]
        history += [event for event in events if event.audience.table]
        closed = registry.procedures[scene.procedure].close(Play(scene, board), history)
        ended = end_rounds(closed.board)
        everyone_back = staged(ended.board, scene, on=True)
        return Board(piece for piece in everyone_back if not piece.transient), [*closed.events, *ended.events]

    def _open_scene(self, board: Board, outcome: Outcome) -> tuple[Board, list[Event]]:
        assert outcome.then
        scene = msgspec.structs.replace(outcome.then, rules=self.campaign.rules)
        heading = Event(
            EVERYONE, scene.name, tone="heading", kind="scene", data={"procedure": scene.procedure}
        )
        board = staged(board, scene, on=False)
        entered = enter(
            board.put(scene.opening_on(board)),
            [piece for piece in outcome.cast if isinstance(piece, Creature)],
            new_id,
        )
        props = (piece for piece in outcome.cast if not isinstance(piece, Creature))
        return entered.board.put(*props), [heading, *entered.events]

    def _log(self, events: Iterable[Event], step: Step | None, scene: Scene | None) -> None:
        self._lines += [
            Line(
                campaign_id=self.campaign.id,
                step=step,
                scene=scene.id if scene else "",
                to_warden=event.audience.warden,
                to_table=event.audience.table,
                to_characters=" ".join(event.audience.characters),
                text=event.text,
                rule=event.rule,
                tone=event.tone,
                kind=event.kind,
                data=event.data | {Line.CARD: msgspec.to_builtins(event.card)} if event.card else event.data,
                twin=event.twin,
                created=self.now,
            )
            for event in events
        ]

    def write_log(self) -> None:
        """Stores the lines said so far, for code that is about to query them."""
        queries.insert_lines(self._lines)
        self._lines = []

    def save(self) -> None:
        self.write_log()
        for row, record in self._rounds.values():
            if (text := msgspec.json.encode(record).decode()) != row.record:
                row.record = text
                queries.save_round(row)
        self.table.revision += 1
        self.board = self._stored_board = storage.save(self.table, self._stored_board, self.board)
        self._memo.clear()


_RECORDS = msgspec.json.Decoder(RoundRecord)
_EMPTY_RECORD = msgspec.json.encode(RoundRecord()).decode()
