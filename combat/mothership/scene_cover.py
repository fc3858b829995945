"""The Warden says what cover the running fight offers."""

from django import forms

from campaigns.engine.events import EVERYONE, Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.games.mothership.spacers import Cover
from campaigns.table.actions.scenes import SceneForm
from campaigns.table.registry import command
from campaigns.table.state import TableState
from combat.rules.mothership import cover
from combat.rules.mothership.round import fight_on


class CoverForm(SceneForm):
    best = forms.TypedChoiceField(choices=[(kind.value, kind.value) for kind in Cover], coerce=Cover)


@command("offer_cover", CoverForm)
def offer_cover(state: TableState, viewer: Viewer, form: CoverForm) -> None:
    if (scene := fight_on(state.board)) is None or scene.id != form.cleaned_data["scene"]:
        raise Refused("That fight is over.")
    if (best := form.cleaned_data["best"]) is not cover.best_cover(state.board):
        event = Event(EVERYONE, cover.cover_here(best), cover.RULE)
        state.step("The scene's cover", Outcome(cover.with_best_cover(state.board, best), [event]))


def applies(state: TableState) -> bool:
    return fight_on(state.board) is not None


def on_offer(state: TableState) -> str:
    best = cover.best_cover(state.board)
    return "any" if best is Cover.HEAVY else best.value


def cover_dialog(state: TableState, viewer: Viewer, argument: str) -> object:
    if (scene := fight_on(state.board)) is None:
        raise Refused("Start a fight first.")
    choices = [(kind.value, words) for kind, words in cover.BEST_COVER.items()]
    return {"scene": scene.id, "best": cover.best_cover(state.board).value, "choices": choices}
