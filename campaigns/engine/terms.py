"""A slip's terms: the options that its prompt offered when it was sealed, and whether they have changed."""

import hashlib
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.pieces import Board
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
Renames = dict[str, Term]  # the new term, by the option's old value


def terms_of(prompt: Prompt, board: Board) -> Terms:
    """The options that the prompt offers.

    Targets are left out, since an attack on one who has gone passes on.
    """
    return _terms(prompt.fields, board.id_set)


# Cached, like `fingerprint`, because every tap asks again for those of every open prompt.
@lru_cache(maxsize=1024)
def _terms(fields: tuple[Field, ...], piece_ids: frozenset[str]) -> Terms:
    empty = (field for field in fields if field.kind in ("one", "many") and not field.options)
    lacking_targets = {value for field in empty if field.required for value in field.when[1:]}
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
        for field in fields
        if piece_ids.isdisjoint(field.when[1:])
        for option in field.options
        if option.meaning or (option.value and option.value not in piece_ids)
        if not option.unavailable or option.value in lacking_targets
    )


@lru_cache(maxsize=1024)
def fingerprint(terms: Terms) -> str:
    """A hash of the terms.

    A form sends it back, so that a slip that was long on its way is not read by newer terms.
    """
    meanings = [(term.key, term.meaning) for term in terms if not term.wants_target]
    return hashlib.sha256(msgspec.json.encode(meanings)).hexdigest()[:12]


def renames(sealed: Terms, now: Terms) -> Renames:
    """The options that were only renamed.

    That is one that has gone, if it alone shares its hint, such as a weapon's dice, with exactly one new
    option.
    """
    gone, new = _only_in(sealed, now), _only_in(now, sealed)
    found = {}
    for term in gone:
        gone_alike = [other for other in gone if _looks_like(other, term)]
        new_alike = [other for other in new if _looks_like(other, term)]
        if len(gone_alike) == len(new_alike) == 1:
            found[term.value] = new_alike[0]
    return found


def _only_in(terms: Terms, others: Terms) -> list[Term]:
    keys = {term.key for term in others}
    return [term for term in terms if term.key not in keys and term.hint and term.meaning == term.label]


def _looks_like(term: Term, other: Term) -> bool:
    return (term.field, term.under, term.hint) == (other.field, other.under, other.hint)


def renamed(sealed: Terms, new_terms: Renames) -> Terms:
    """The sealed terms with these renames applied."""
    moved = (
        replace(term, under=new_terms[term.under].value) if term.under in new_terms else term
        for term in sealed
    )
    return tuple(
        new if (new := new_terms.get(term.value)) and _looks_like(term, new) else term for term in moved
    )


def chosen(terms: Terms, values: Mapping[str, Any]) -> Terms:
    """The terms of the options that a slip picked."""
    picks = {name: value if isinstance(value, list) else [value] for name, value in values.items()}
    return tuple(
        term
        for term in terms
        if term.value in picks.get(term.field, ())
        and (not term.under or any(term.under in picked for picked in picks.values()))
    )


def what_changed(sealed: Terms, now: Terms) -> str:
    """A sentence on the first term that has changed, or "" if none has. New options are no change."""
    offered = {term.key: term for term in now}
    for term in (term for term in sealed if not term.wants_target):
        if (current := offered.get(term.key)) is None:
            return f"“{term.label}” is no longer a choice."
        if current.label != term.label and current.meaning != term.meaning:
            return f"“{term.label}” has become “{current.label}”."
        if current.meaning != term.meaning:
            return f"The terms of “{term.label}” have changed."
    return ""
