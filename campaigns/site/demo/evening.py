"""An evening of the demo, played by the same commands as a real one, on a clock set in the past."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from importlib.resources import files
from typing import NamedTuple

from django.utils import timezone
from django.utils.datastructures import MultiValueDict

from campaigns.engine.creatures import Creature
from campaigns.engine.dice import Die
from campaigns.engine.events import Role, Viewer
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.journal import actions, pages, reports, sessions
from campaigns.journal.models import Page
from campaigns.journal.writing.note_syntax import parse_note
from campaigns.site.plugins import DemoCue
from campaigns.table import registry
from campaigns.table.actions import fights
from campaigns.table.actions.sealing import FIELD_PREFIX
from campaigns.table.state import THE_WARDEN, TableState


class Blow(NamedTuple):
    attacker: str
    target: str
    d20: int
    damage: int = 1


class Evening:
    def __init__(self, state: TableState, days_ago: int) -> None:
        self.state, self.scene = state, ""
        state.now = (timezone.now() - timedelta(days=days_ago)).replace(hour=19, minute=0)

    def pause(self, minutes: int = 15) -> None:
        self.state.now += timedelta(minutes=minutes)

    def who(self, name: str) -> Creature:
        return next(creature for creature in self.state.board.all(Creature) if creature.name == name)

    def note(self, *typed: str, by: str = "") -> None:
        viewer = Viewer(Role.PLAYER, characters=(self.who(by).id,)) if by else THE_WARDEN
        for text in typed:
            self.pause(2)
            actions.add_note(self.state, viewer, parse_note(text))

    def step(self, rule: Callable[[Board], Outcome], aside: bool = True) -> None:
        self.pause(2)
        self.state.step("An earlier session", rule(self.state.board), aside=aside)

    def cue(self, name: str) -> None:
        self.pause(2)
        if cue := registry.by_key(DemoCue).get(name):
            cue.run(self.state)

    def tap(self, name: str, /, **data: object) -> None:
        """One of the table's commands, by the Warden, in whatever stage is open."""
        self.pause(1)
        state, command = self.state, registry.commands[name]
        data |= {"stage": state.current_stage().token} if state.board.scene else {}
        form = command.form(MultiValueDict({field: [str(value)] for field, value in data.items()}))
        if not form.is_valid():
            raise Refused(form.errors.as_text())
        command.run(state, THE_WARDEN, form)

    def fight(self, name: str, foes: Sequence[Creature]) -> None:
        self.step(lambda board: fights.fight(self.state, board, name, foes), aside=False)
        self.scene = self.state.current_stage().play.scene.id

    def round(self, initiative: tuple[int, int], *blows: Blow) -> None:
        """A round under morale initiative, with the dice as they fell that night."""
        state = self.state
        faces = state.round_record(state.current_stage().play.scene).faces
        faces |= {Die("party", "initiative", 6, nth).key: face for nth, face in enumerate(initiative)}
        self.tap("advance")
        for blow in blows:
            self._strike(blow)
        while not state.current_stage().stage.opens_round:
            self.tap("advance")

    def _strike(self, blow: Blow) -> None:
        attacker = self.who(blow.attacker).id
        while all(prompt.key != attacker for prompt in self.state.current_stage().stage.prompts):
            if self.state.current_stage().stage.opens_round:
                raise Refused(f"{blow.attacker} has no turn left in this round.")
            self.tap("advance")
        current = self.state.current_stage()
        current.record.faces[Die(attacker, "attack", 20).key] = blow.d20
        current.record.faces |= {Die(attacker, "damage", sides).key: blow.damage for sides in (4, 6, 8)}
        slip = {field.name: field.default[0] for field in current.prompt(attacker).fields if field.default}
        slip["target"] = self.who(blow.target).id
        self.tap("seal", prompts=attacker, **{FIELD_PREFIX + name: value for name, value in slip.items()})

    def page(self, name: str) -> Page:
        found = pages.named(self.state.campaign, name, secrets=True)
        assert found, name
        return found

    def describe(self, name: str, believed: str = "", truth: str = "", within: str = "") -> None:
        page = self.page(name)
        page.believed, page.truth = believed, truth
        page.within = self.page(within) if within else page.within
        page.save()

    def publish(self, title: str, warning: str) -> None:
        """The Warden rewrites the story, and keeps the draft's opening and its totals at the end."""
        self.pause()
        self.state.write_log()
        session = sessions.current(self.state.campaign)
        report = reports.end_session(self.state, session)
        story = (files(__package__) / f"session-{session.number}.md").read_text("utf-8")
        opening, *sections = report.text.split("\n## ")
        totals = [section for section in sections if not section.startswith(("[[", "What happened"))]
        text = "\n## ".join([f"{opening}\n{story.replace('SCENE', self.scene)}", *totals])
        reports.edit(report, report.version, title, warning, text)
        spoilers = [exposure.key for exposure in reports.exposed(self.state, report)]
        reports.publish(self.state, report, shown=spoilers)
