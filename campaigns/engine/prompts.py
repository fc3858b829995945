"""What a procedure asks, of whom, and with which buttons. Every slip's form is built from these."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from campaigns.engine.events import EVERYONE, Audience, private_to
from campaigns.engine.refusal import Refused
from campaigns.engine.words import unlabelled

SPREAD = "*"
TEXT_LENGTH = 200
_LARGE_MOB = 6


class Option(Struct, frozen=True):
    value: str
    label: str
    hint: str = ""  # its dice, odds or trade-off
    unavailable: str = ""  # why it cannot be chosen
    note: str = ""  # more about it, shown once it is chosen
    meaning: str = ""  # what is at stake, if the label does not say: when it changes, the slip is asked again


class Field(Struct, frozen=True):
    """One question on a slip. `name` is the answer's attribute that it fills.

    Two fields may share a name if `when` never shows both.
    """

    name: str
    label: str
    kind: Literal["one", "many", "flag", "text", "number"] = "one"
    options: tuple[Option, ...] = ()
    default: tuple[str, ...] = ()
    when: tuple[str, ...] = ()  # an earlier field's name, then the values of it for which this one is asked
    hint: str = ""
    required: bool = True  # applies to "one", "many" and "number"
    if_zero: str = ""  # why a "number" cannot be 0
    spread: str = ""  # the label of a button that gives each of a mob the next option in turn
    folded: bool = False  # rarely needed, so kept behind "More"
    sends: bool = False  # a tap on it also sends the Warden's slip for one creature, if no field follows
    passes_on: bool = False  # "Same again" takes its first option when last round's is gone
    invites: bool = False  # its options are partners, whom an invitation's button can tick
    size: Literal["", "small", "large", "packed"] = ""  # "packed" fits a dozen options on a phone
    folds_unavailable: bool = False  # options that cannot be chosen get no button, and "More" says why


class Prompt(Struct, frozen=True, kw_only=True):
    """A request for one slip: whom it is for, and the fields on it."""

    key: str  # unique in the round, and the same next round, so that "same again" finds it
    name: str  # shown to everyone, even while the slip is face down
    fields: tuple[Field, ...]
    holders: tuple[str, ...] = ()  # the characters who may see it; with none it is the Warden's
    pen: str = ""  # the holder who seals it, while the others suggest; with none, any holder
    who: str = ""  # the creature it is for, if `key` is not its id; its slip is hidden when it is
    sealed: bool = True  # face down until the reveal; False for a declaration made in the open
    repeatable: bool = True  # offers last round's answer as "Same again"
    group: str = ""  # the Warden answers for a group's like prompts in one form
    alerts: tuple[str, ...] = ()  # for the holders: "Hunter A is aiming at YOU"
    button: str = ""  # in place of "Seal" or "Declare"
    at_once: bool = False  # resolved alone by `Procedure.act` as soon as it is answered
    optional: bool = False

    @property
    def subject(self) -> str:
        """The id of the creature that it is for, if it is for one."""
        return self.who or self.key

    @property
    def awaited(self) -> bool:
        """Whether the stage waits for this slip."""
        return not (self.at_once or self.optional)


class Button(Struct, frozen=True):
    label: str
    choice: str = ""  # given to the rules as `Play.choice`


class Stage(Struct, frozen=True, kw_only=True):
    """One part of a round. The Warden's press of a button closes it."""

    key: str  # unique in the round
    title: str  # public
    buttons: tuple[Button, ...]  # the first is the primary one
    prompts: tuple[Prompt, ...] = ()
    advice: str = ""  # for the Warden
    opens_round: bool = False  # closing it counts the next round and takes up changed house rules
    dice_first: bool = False  # slips stay down until the dice are in, so the dice must not depend on them
    private: bool = False  # each slip is for its holders and the Warden, even once it is turned over
    unnamed: bool = False  # who wrote which slip is forgotten at the reveal

    @property
    def audience(self) -> Audience:
        """Who may know that it is being played."""
        holders = (holder for prompt in self.prompts for holder in prompt.holders)
        return private_to(*holders) if self.private else EVERYONE


def mobs_apart(options: Sequence[Option]) -> list[tuple[str, list[Option]]]:
    """Groups the options: each large mob under its name, to be offered by number.

    The rest come first, under an empty name.
    """
    sizes = Counter(unlabelled(option.label) for option in options)
    parts: dict[str, list[Option]] = {"": []}
    for option in options:
        kind = unlabelled(option.label)
        in_large_mob = kind != option.label and sizes[kind] >= _LARGE_MOB
        parts.setdefault(kind if in_large_mob else "", []).append(option)
    return list(parts.items())


def read_fields(prompt: Prompt, given: Mapping[str, Sequence[str]], turn: int = 0) -> dict[str, Any]:
    """The values of the fields that were asked, each checked against its options.

    `turn` is this prompt's place in a mob that is being spread.
    """
    values: dict[str, Any] = {}
    for field in prompt.fields:
        if not _applies(field, values):
            continue
        value = _read_field(field, list(given.get(field.name, ())), turn)
        if value is not None:
            values[field.name] = value
    return values


def _applies(field: Field, values: Mapping[str, Any]) -> bool:
    if not field.when:
        return True
    earlier = values.get(field.when[0])
    chosen = earlier if isinstance(earlier, list) else [earlier]
    return any(value in field.when[1:] for value in chosen)


def _read_field(field: Field, given: list[str], turn: int) -> str | int | bool | list[str] | None:
    typed = " ".join(given[0].split()) if given else ""
    if field.kind == "flag":
        return bool(typed)
    if field.kind == "text":
        if len(typed) > TEXT_LENGTH:
            raise Refused(f"Keep it to {TEXT_LENGTH} characters.", field.name)
        return typed
    if field.kind == "number":
        return _read_number(field, typed)
    if not given and field.required:
        raise Refused(f"{field.label}: choose one.", field.name)
    chosen = [_read_option(field, value, turn) for value in dict.fromkeys(given)]
    return chosen if field.kind == "many" else next(iter(chosen), None)


def _read_number(field: Field, typed: str) -> int | None:
    if not typed and not field.required:
        return None
    digits = typed[1:] if typed.startswith(("+", "-")) else typed
    if not digits.isdecimal() or len(digits) > 6:
        raise Refused(f"{field.label}: give a whole number of up to six digits.", field.name)
    if field.if_zero and not int(typed):
        raise Refused(field.if_zero, field.name)
    return int(typed)


def _read_option(field: Field, value: str, turn: int) -> str:
    if value == SPREAD and field.spread:
        available = [option for option in field.options if not option.unavailable]
        if available:
            return available[turn % len(available)].value
    option = next((option for option in field.options if option.value == value), None)
    if option is None:
        raise Refused(f"{field.label}: that is not one of the choices now. Choose again.", field.name)
    if option.unavailable:
        raise Refused(f"{option.label}: {option.unavailable}", field.name)
    return value
