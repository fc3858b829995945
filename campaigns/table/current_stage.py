"""The stage of the running scene that is being played now."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from campaigns.engine.pieces import SideScene
from campaigns.engine.procedure import Play, Procedure
from campaigns.engine.prompts import Prompt, Stage
from campaigns.engine.refusal import Refused
from campaigns.table.records import STAND_IN_KEY, RoundRecord, Slip


@dataclass(frozen=True)
class CurrentStage:
    """The present stage of the running scene or of a side scene, with its procedure and its record."""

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
    def is_side(self) -> bool:
        return isinstance(self.play.scene, SideScene)

    @property
    def would_name_a_writer(self) -> bool:
        """Whether a reveal now would show who wrote an unnamed slip.

        The Warden knows the slips that they entered, so the rest must come from two seats at least. A
        stand-in's pick among choices hides a player's too, but its words and numbers would fool nobody.
        """
        if not self.stage.unnamed:
            return False
        slips = [slip for slip in map(self.slip, self.stage.prompts) if slip and not slip.for_player]
        picks = all(field.options for prompt in self.stage.prompts for field in prompt.fields)
        hidden = picks and any(slip.by_stand_in for slip in slips)
        return len({slip.seat for slip in slips if not slip.by_stand_in}) == 1 and not hidden

    @property
    def stood_in(self) -> tuple[str, ...]:
        """The prompts whose slips a stand-in wrote."""
        return tuple(sorted([key for key, slip in self.record.slips.items() if slip.seat == STAND_IN_KEY]))

    @property
    def locked(self) -> bool:
        return self.stage.key in self.record.locked

    @property
    def is_rolling(self) -> bool:
        """Whether dice that come before the slips are out."""
        return any(closing.dice_first and closing.status != "review" for closing in self.record.pending)

    @property
    def rollers(self) -> list[str]:
        """The characters whose real dice are awaited."""
        return list(dict.fromkeys(self.procedure.roller(self.play, die.who) for die in self.record.wanted))

    @property
    def owed(self) -> list[Prompt]:
        """The prompts that still want an answer."""
        prompts = (prompt for prompt in self.stage.prompts if not prompt.optional)
        return [prompt for prompt in prompts if prompt.at_once or not self.slip(prompt)]

    def slip(self, prompt: Prompt) -> Slip | None:
        slip = self.record.slips.get(prompt.key)
        return slip if slip and slip.stage == self.stage.key else None

    def answers(self, closing_stage: str) -> Mapping[str, Any]:
        """The face-up answers, with those of the stage that is being closed."""
        return VisibleAnswers(self.procedure, self.record, closing_stage)

    def prompt(self, key: str) -> Prompt:
        if found := next((prompt for prompt in self.stage.prompts if prompt.key == key), None):
            return found
        raise Refused("That slip is no longer asked for.")


class VisibleAnswers(Mapping[str, Any]):
    """The face-up answers by prompt. Each is converted on demand: one of a mob needs only its own."""

    def __init__(self, procedure: Procedure[Any, Any], record: RoundRecord, closing_stage: str = "") -> None:
        self._type = procedure.answer_type
        self._values = {
            key: slip.values
            for key, slip in record.slips.items()
            if slip.face_up or slip.stage == closing_stage
        }

    def __getitem__(self, key: str) -> Any:
        return msgspec.convert(self._values[key], self._type, strict=False)

    def __iter__(self) -> Iterator[str]:
        # Sorted, so that no rule can tell in which order the slips arrived.
        return iter(sorted(self._values))

    def __len__(self) -> int:
        return len(self._values)
