"""One campaign's table, read once, changed in memory and saved together."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
from django.http import Http404
from django.utils import timezone

from campaigns.engine.changes import difference
from campaigns.engine.creatures import Creature
from campaigns.engine.events import EVERYONE, Event, Role, Viewer
from campaigns.engine.pieces import Board, Scene
from campaigns.engine.procedure import Outcome, Play, Procedure
from campaigns.engine.prompts import Prompt, Stage
from campaigns.engine.refusal import Refused
from campaigns.engine.roster import enter, staged
from campaigns.models import Campaign
from campaigns.table import queries, registry, storage
from campaigns.table.models import Line, Round, Seat, Step
from campaigns.table.plugins import ChangeKind
from campaigns.table.records import Closing, RoundRecord, Slip
from campaigns.tokens import new_id

T = TypeVar("T")

THE_WARDEN = Viewer(Role.WARDEN)
THE_SCREEN = Viewer(Role.SCREEN)


@dataclass(frozen=True)
class CurrentStage:
    """Where the running scene stands."""

    procedure: Procedure[Any, Any]
    play: Play[Any, Any]
    stage: Stage
    round_key: str
    record: RoundRecord

    @property
    def token(self) -> str:
        """Names this stage in a form, so that a late slip can land in no other."""
        return f"{self.round_key}:{self.record.attempt}:{self.stage.key}"

    @property
    def locked(self) -> bool:
        return self.stage.key in self.record.locked

    @property
    def rollers(self) -> list[str]:
        """The characters whose real dice are awaited."""
        dice = (die for closing in self.record.pending for die in closing.wanted)
        return list(dict.fromkeys(self.procedure.roller(self.play, die.who) for die in dice))

    def slip(self, prompt: Prompt) -> Slip | None:
        slip = self.record.slips.get(prompt.key)
        return slip if slip and slip.stage == self.stage.key else None

    def answers(self, turning: str) -> dict[str, Any]:
        """The face-up answers, with those of the stage that is being closed."""
        return _answers(self.procedure, self.record, turning)

    def prompt(self, key: str) -> Prompt:
        if found := next((prompt for prompt in self.stage.prompts if prompt.key == key), None):
            return found
        raise Refused("That slip is no longer asked for.")


def _answers(procedure: Procedure[Any, Any], record: RoundRecord, turning: str = "") -> dict[str, Any]:
    # Sorted, so that no rule can tell in which order the slips arrived.
    return {
        key: msgspec.convert(slip.values, procedure.answer_type, strict=False)
        for key, slip in sorted(record.slips.items())
        if slip.face_up or slip.stage == turning
    }


def round_key(scene: Scene, back: int = 0) -> str:
    return f"{scene.id}:{scene.round - back}"


def socket_group(campaign: Campaign, viewer: Viewer) -> str:
    # A screen's group follows its token, so one on a replaced link hears nothing more.
    name = campaign.screen_token if viewer.role is Role.SCREEN else viewer.seat or viewer.role
    return f"{campaign.id}.{name}"


class TableState:
    """Get one from `changing` to change the table, or make one to read it."""

    def __init__(self, campaign_id: str, *, lock: bool = False) -> None:
        if (stored := storage.load(campaign_id, lock=lock)) is None:
            raise Http404
        self.table, self.board = stored
        self.campaign = self.table.campaign
        self.system = registry.systems[self.campaign.system]
        self.all_seats = queries.seats_of(campaign_id)
        self.now = timezone.now()
        self.dismissed: list[str] = []  # groups whose sockets are to be closed
        self.change_kind: ChangeKind | None = None  # set by a change that is nothing more than that
        self.by_player = False  # set for a change that a player makes
        self._stored_board = self.board
        self._staged: tuple[Play[Any, Any], Stage] | None = None
        self._rounds: dict[str, tuple[Round, RoundRecord]] = {}
        self._lines: list[Line] = []
        self._memo: dict[Callable[[TableState], Any], Any] = {}

    # Reading

    @property
    def seats(self) -> list[Seat]:
        """Those who have a place, not those waiting for one or turned away."""
        return [seat for seat in self.all_seats if seat.characters]

    def seats_of(self, *characters: str) -> list[Seat]:
        return [seat for seat in self.all_seats if any(one in seat.characters for one in characters)]

    def viewer(self, seat: Seat) -> Viewer:
        return Viewer(Role.PLAYER, seat.id, tuple(seat.characters))

    def played_by(self, viewer: Viewer) -> list[Creature]:
        """The living first, since the first heads the phone and signs its notes and rolls."""
        found = (self.board.find(id, Creature) for id in viewer.characters)
        played = (character for character in found if character and not character.retired)
        return sorted(played, key=lambda character: character.dead)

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
        """The running scene. With `token`, refuses unless that names its present stage."""
        if (scene := self.board.scene) is None:
            raise Refused("That scene is over." if token else "No scene is running.")
        procedure, record = registry.procedures[scene.procedure], self.round_record(scene)
        play = Play(scene, self.board, _answers(procedure, record))
        if self._staged is None or self._staged[0] != play:
            self._staged = play, procedure.stage(play)
        current = CurrentStage(procedure, play, self._staged[1], round_key(scene), record)
        if token is not None and token != current.token:
            raise Refused("Too late: that part of the round is closed.")
        return current

    def once(self, read: Callable[["TableState"], T]) -> T:
        """For panels: does `read` for the first viewer, and gives the rest the same answer."""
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

    def step(self, label: str, outcome: Outcome, *, aside: bool = False, round: str = "") -> Step:
        """Changes the board, undoably. The label is heard by all who hear any of the events.

        A step belongs to the running scene, unless it is `aside`: then the scene's Undo passes over it.
        """
        scene, board, events = self.board.scene, outcome.board, list(outcome.events)
        if outcome.ends or outcome.then:
            board, closing_events = self._clear_scene(board, events)
            events += closing_events
        opening_events: list[Event] = []
        if outcome.then:
            board, opening_events = self._open_scene(board, outcome)
        owner = None if aside else board.scene or scene
        step = Step.objects.create(
            campaign=self.campaign,
            scene=owner.id if owner else Step.PLAYERS_OWN if self.by_player else "",
            round=round,
            label=label,
            changes=msgspec.json.encode(difference(self.board, board)).decode(),
            created=self.now,
        )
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
        return Board(
            piece for piece in staged(closed.board, scene, True) if not piece.transient
        ), closed.events

    def _open_scene(self, board: Board, outcome: Outcome) -> tuple[Board, list[Event]]:
        assert outcome.then
        scene = msgspec.structs.replace(outcome.then, rules=self.campaign.rules)
        heading = Event(
            EVERYONE, scene.name, tone="heading", kind="scene", data={"procedure": scene.procedure}
        )
        board = staged(board, scene, False)
        entered = enter(
            board.put(scene.opening_on(board)),
            [one for one in outcome.cast if isinstance(one, Creature)],
            new_id,
        )
        props = (one for one in outcome.cast if not isinstance(one, Creature))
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
                data=event.data,
                twin=event.twin,
                created=self.now,
            )
            for event in events
        ]

    def write_log(self) -> None:
        """Stores the lines said so far, for code that is about to query them."""
        Line.objects.bulk_create(self._lines)
        self._lines = []

    def save(self) -> None:
        self.write_log()
        for row, record in self._rounds.values():
            if (text := msgspec.json.encode(record).decode()) != row.record:
                row.record = text
                queries.save_round(row)
        self.table.revision += 1
        self._stored_board = storage.save(self.table, self._stored_board, self.board)
        self._memo.clear()


_RECORDS = msgspec.json.Decoder(RoundRecord)
_EMPTY_RECORD = msgspec.json.encode(RoundRecord()).decode()
