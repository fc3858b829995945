"""What a table is waiting for from the Warden or from one player, in words for them alone."""

from collections.abc import Callable, Iterator

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Viewer
from campaigns.engine.pieces import Piece, Scene
from campaigns.engine.prompts import Prompt
from campaigns.engine.words import listed, roll_call
from campaigns.games.calls import Call
from campaigns.table import registry, slips
from campaigns.table.boards import read_board
from campaigns.table.current_stage import CurrentStage
from campaigns.table.models import Seat, Table
from campaigns.table.panels.controls import is_foeless, is_won
from campaigns.table.piece_models import SceneModel, piece_models
from campaigns.table.plugins import Request, Requests
from campaigns.table.state import THE_WARDEN, TableState

AnswersFor = Callable[[str], bool]  # given a piece's id


def from_warden(state: TableState) -> list[str]:
    """What only the Warden can do now. Empty while the table waits for players, or for nothing.

    It may name hidden foes.
    """
    return [*at_table_from_warden(state), *_as_tasks(outside_the_scene(state, THE_WARDEN))]


def from_player(state: TableState, viewer: Viewer) -> list[str]:
    return [
        *_at_table_from_player(state, state.in_person(viewer)),
        *_as_tasks(outside_the_scene(state, viewer)),
    ]


def outside_the_scene(state: TableState, viewer: Viewer) -> list[Request]:
    return [request for requests in registry.every(Requests) for request in requests.find(state, viewer)]


def _as_tasks(requests: list[Request]) -> list[str]:
    tasks = (request.text for request in requests if request.text and not request.is_news)
    return list(dict.fromkeys(task.removesuffix(".") for task in tasks))


def at_table_from_warden(state: TableState) -> list[str]:
    def has_no_phone(who: str) -> bool:
        return not state.players_of(who)

    asked = [*_seat_requests(state), *_calls(state, lambda call: not call.on_phone or has_no_phone(call.who))]
    if not state.board.scene:
        return asked
    current = state.current_stage()
    if current.record.has_closing("review"):
        return [*asked, "Show the table the results"]
    if current.record.has_closing("telling"):
        return [*asked, "Go on with the reveal"]
    if current.record.pending:
        return [*asked, *_numbers(state, current, has_no_phone)]
    owed = current.owed
    own = [prompt for prompt in owed if not state.players_of(*prompt.holders)]
    asked += _slips(state, own)
    # The Warden's prompt that is not a creature's move, such as a haggle, is one choice among the buttons.
    if all(prompt in own and not _is_a_move(state, prompt) for prompt in owed):
        asked += _button(state, current)
    return asked


def _at_table_from_player(state: TableState, viewer: Viewer) -> list[str]:
    asked = list(_calls(state, lambda call: call.on_phone and viewer.plays(call.who)))
    if not state.board.scene:
        return asked
    current = state.current_stage()
    if current.record.pending:
        return [*asked, *_numbers(state, current, viewer.plays)]
    held = [prompt for prompt in current.owed if slips.holds(viewer, prompt)]
    own = [prompt for prompt in held if slips.may_seal(state, viewer, prompt)]
    asked += _slips(state, own)
    if names := roll_call(prompt.name for prompt in held if prompt not in own):
        asked.append(f"You can suggest a move for {names}")
    return asked


def tables_in_play(tables: list[Table]) -> list[Table]:
    """Those for which `from_warden` may have something to say, found without loading any of them."""
    ids = [table.pk for table in tables]
    busy = set(Seat.objects.filter(campaign__in=ids).exclude(wants="").values_list("campaign", flat=True))
    for model in piece_models():
        if issubclass(model, SceneModel):
            busy.update(model.objects.filter(campaign__in=ids).values_list("campaign", flat=True))
    awaited: tuple[type[Piece], ...] = (
        Scene,
        Call,
        *(kind for requests in registry.every(Requests) for kind in requests.awaited_pieces),
    )
    return [
        table
        for table in tables
        if table.pk in busy
        or any(requests.awaits_warden(table.campaign) for requests in registry.every(Requests))
        or any(isinstance(piece, awaited) for piece in read_board(table.small_pieces))
    ]


def _seat_requests(state: TableState) -> Iterator[str]:
    wanted = (state.board.find(seat.wants, Creature) for seat in state.all_seats)
    if names := listed(dict.fromkeys(character.name for character in wanted if character)):
        yield f"Answer a request to play {names}"


def _calls(state: TableState, answers_for: Callable[[Call], bool]) -> Iterator[str]:
    for call in state.board.all(Call):
        if answers_for(call) and (creature := state.board.find(call.who, Creature)):
            yield f"Roll for {creature.name}: {call.name}"


def _numbers(state: TableState, current: CurrentStage, answers_for: AnswersFor) -> Iterator[str]:
    if missing := listed(
        dict.fromkeys(
            f"{state.board.get(blank.who, Piece).name}'s {blank.label}"
            for blank in current.record.blanks
            if answers_for(blank.who)
        )
    ):
        yield f"Give a missing number: {missing}"
    if any(map(answers_for, current.rollers)):
        yield "Roll real dice"


def _is_a_move(state: TableState, prompt: Prompt) -> bool:
    return not prompt.at_once or state.board.find(prompt.subject, Creature) is not None


def _slips(state: TableState, prompts: list[Prompt]) -> Iterator[str]:
    if names := roll_call(prompt.name for prompt in prompts if not prompt.at_once):
        yield f"Write a slip for {names}"
    if names := roll_call(prompt.name for prompt in prompts if prompt.at_once and _is_a_move(state, prompt)):
        yield f"Act for {names}"


def _button(state: TableState, current: CurrentStage) -> Iterator[str]:
    if is_foeless(state, current):
        yield "Add foes"
    elif is_won(state, current):
        yield "Press “End scene”"
    elif current.record.reveal_at is None or state.table.due is None:
        yield "Press " + listed((f"“{button.label}”" for button in current.stage.buttons), "or")
