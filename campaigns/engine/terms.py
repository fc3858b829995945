"""What a prompt offered when its slip was sealed, and whether it still does."""

import hashlib
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.pieces import Board, Piece
from campaigns.engine.prompts import Field, Prompt


class Term(Struct, frozen=True, array_like=True):
    """One option, as its writer saw it."""

    field: str
    under: str  # the earlier answer that it belongs to, such as a weapon
    value: str
    label: str
    hint: str
    meaning: str
    wants_target: bool  # it cannot be chosen while there is nobody to aim it at

    @property
    def key(self) -> tuple[str, str, str]:
        return self.field, self.under, self.value


Terms = tuple[Term, ...]
Renames = dict[str, Term]  # by an option's old value


def terms_of(prompt: Prompt, board: Board) -> Terms:
    """Targets are left out: an attack on one who has gone passes on."""
    empty = (field for field in prompt.fields if field.kind in ("one", "many") and not field.options)
    aimless = {value for field in empty if field.required for value in field.when[1:]}
    return tuple(
        Term(
            field.name,
            field.when[1] if len(field.when) == 2 else "",
            option.value,
            option.label,
            option.hint,
            option.meaning or option.label,
            bool(option.unavailable),
        )
        for field in prompt.fields
        if not _follows_a_target(field, board)
        for option in field.options
        if option.meaning or (option.value and not board.find(option.value, Piece))
        if not option.unavailable or option.value in aimless
    )


def _follows_a_target(field: Field, board: Board) -> bool:
    return any(board.find(value, Piece) for value in field.when[1:])


def fingerprint(terms: Terms) -> str:
    """For a form to send back, so that a slip that was long on its way is not read by newer terms."""
    meanings = [(term.key, term.meaning) for term in terms if not term.wants_target]
    return hashlib.sha256(msgspec.json.encode(meanings)).hexdigest()[:12]


def renames(sealed: Terms, now: Terms) -> Renames:
    """An option is renamed if it has gone, and it alone has the hint of one new option: a weapon's dice."""
    gone, new = _only_in(sealed, now), _only_in(now, sealed)
    found = {}
    for term in gone:
        rivals, heirs = ([one for one in side if _looks_like(one, term)] for side in (gone, new))
        if len(rivals) == len(heirs) == 1:
            found[term.value] = heirs[0]
    return found


def _only_in(terms: Terms, others: Terms) -> list[Term]:
    keys = {term.key for term in others}
    return [term for term in terms if term.key not in keys and term.hint and term.meaning == term.label]


def _looks_like(term: Term, other: Term) -> bool:
    return (term.field, term.under, term.hint) == (other.field, other.under, other.hint)


def renamed(sealed: Terms, heirs: Renames) -> Terms:
    moved = (replace(term, under=heirs[term.under].value) if term.under in heirs else term for term in sealed)
    return tuple(
        heir if (heir := heirs.get(term.value)) and _looks_like(term, heir) else term for term in moved
    )


def chosen(terms: Terms, values: Mapping[str, Any]) -> Terms:
    picks = {name: value if isinstance(value, list) else [value] for name, value in values.items()}
    return tuple(
        term
        for term in terms
        if term.value in picks.get(term.field, ())
        and (not term.under or any(term.under in picked for picked in picks.values()))
    )


def what_changed(sealed: Terms, now: Terms) -> str:
    """Empty if all that was offered still is. More to choose from changes nothing."""
    offered = {term.key: term for term in now}
    for term in (term for term in sealed if not term.wants_target):
        if (current := offered.get(term.key)) is None:
            return f"“{term.label}” is no longer a choice."
        if current.label != term.label and current.meaning != term.meaning:
            return f"“{term.label}” has become “{current.label}”."
        if current.meaning != term.meaning:
            return f"The terms of “{term.label}” have changed."
    return ""
