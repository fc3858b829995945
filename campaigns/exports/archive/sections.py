"""How one model's rows are written to an archive and read back."""

from array import array
from collections.abc import Callable, Mapping, MutableSequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from typing import Annotated, Any
from uuid import UUID

import msgspec
from django.db import models
from msgspec import Meta, Struct

from campaigns.engine import limits

Column = Any  # a Django model field


@dataclass(frozen=True)
class Json:
    """A column that holds JSON of a known type, as text or in a JSONField."""

    type: Any
    keep: Callable[[Any], Any] = lambda value: value  # drops what no archive may hold


@dataclass(frozen=True)
class ExternalValue:
    """A value in a section's row that is stored in other models' rows."""

    type: Any
    read: Callable[[Any], Any]  # gets the primary key of the section's row
    write: Callable[[Any, Any], None]  # gets the section's saved row, and the value; no transaction is open


@dataclass(frozen=True, kw_only=True)
class Section:
    """One model's part of an archive.

    Each column must be named in `includes` or `excludes`, so that a new one is never archived by accident.
    """

    name: str
    model: type[models.Model]
    includes: str  # columns, with spaces between
    json: Mapping[str, Json] = field(default_factory=dict)
    external: Mapping[str, ExternalValue] = field(default_factory=dict)
    excludes: Mapping[str, str] = field(default_factory=dict)  # each column left out, with the reason
    via: str = "campaign"  # the lookup that leads to the campaign
    single: bool = False  # one row to a campaign
    most: int = 100_000  # rows that a restore takes

    @cached_property
    def columns(self) -> list[Column]:
        return [self.model._meta.get_field(name) for name in self.includes.split()]

    @property
    def has_text_keys(self) -> bool:
        key: Column = self.model._meta.pk
        return isinstance(key.target_field if key.is_relation else key, models.CharField)

    def new_keys(self) -> MutableSequence[Any]:
        """An empty list for primary keys, which is compact if they are numbers."""
        return [] if self.has_text_keys else array("q")

    @cached_property
    def row_type(self) -> type[Struct]:
        """The struct that a row is decoded as.

        A column with a plain default may be missing, which is how older archives keep opening.
        """
        fields: list[Any] = [(name, value.type) for name, value in self.external.items()]
        fields += [(column.name, self._type(column), *_default(column)) for column in self.columns]
        return msgspec.defstruct(self.model.__name__, fields, kw_only=True, forbid_unknown_fields=True)

    def _type(self, column: Column) -> Any:
        kind = self.json[column.name].type if column.name in self.json else _plain_type(column)
        return kind | None if column.null else kind

    def written(self, column: Column, stored: Any) -> Any:
        """A column's value as the archive has it."""
        if stored is None or (json := self.json.get(column.name)) is None:
            return stored
        # PostgreSQL does not keep the order of a JSONField's keys, so the archive cannot depend on it.
        text = msgspec.json.encode(stored, order="sorted") if isinstance(column, models.JSONField) else stored
        return json.keep(msgspec.json.decode(text, type=json.type))

    def stored(self, column: Column, written: Any) -> Any:
        """An archive's value as the column holds it."""
        if written is None or (json := self.json.get(column.name)) is None:
            return written
        text = msgspec.json.encode(json.keep(written))
        return msgspec.json.decode(text) if isinstance(column, models.JSONField) else text.decode()


def _plain_type(column: Column) -> Any:
    match column:
        case models.ForeignKey():
            return Annotated[int, Meta(ge=0)]  # a row's index in the other model's section
        case models.CharField():
            return Annotated[str, Meta(max_length=column.max_length)]
        case models.TextField():
            # Its own limit is on typing. A redraft or a merge can outgrow that, and must still restore.
            return Annotated[str, Meta(max_length=10 * limits.REPORT)]
        case models.BinaryField():
            return bytes  # written as base64
        case models.BooleanField():
            return bool
        case models.IntegerField():
            low = 0 if "Positive" in column.get_internal_type() else -(2**31)
            return Annotated[int, Meta(ge=low, lt=2**31 - 1_000_000)]  # with room to go on counting
        case models.DateTimeField():
            return Annotated[datetime, Meta(tz=True)]
        case models.DateField():
            return date
        case models.UUIDField():
            return UUID
    raise TypeError(f"The archive needs a Json type for {column}.")


def _default(column: Column) -> tuple[Any, ...]:
    """The column's default as a tuple of one, or an empty tuple if the archive must give a value."""
    if column.null:
        return (None,)
    if column.has_default() and not callable(column.default) and not isinstance(column, models.TextField):
        return (column.default,)
    return ("",) if column.blank and isinstance(column, models.CharField | models.TextField) else ()
