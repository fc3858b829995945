"""The queries that every tap runs, in plain SQL: the ORM takes longer to compose one than to run it."""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from django.db import connection, models

from campaigns.models import Campaign
from campaigns.table.models import Line, Round, Seat, Step, Table
from campaigns.table.piece_models import PieceModel

M = TypeVar("M", bound=models.Model)

_TAIL = """
    SELECT to_warden, to_table, to_characters, text, rule, tone, kind, twin, undone, data, created
    FROM table_line WHERE campaign_id = %s AND id >= COALESCE(
        (SELECT id FROM table_line WHERE campaign_id = %s AND to_table ORDER BY id DESC LIMIT 1 OFFSET %s), 0
    ) ORDER BY id
"""


def table_of(campaign_id: str, *, lock: bool) -> Table | None:
    # SQLite has locked the whole database as the transaction began.
    locking = "FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    tables = _select(Table, f"campaign_id = %s {locking}", campaign_id)
    if not tables or not (campaigns := _select(Campaign, "id = %s", campaign_id)):
        return None
    tables[0].campaign = campaigns[0]
    return tables[0]


def seats_of(campaign_id: str) -> list[Seat]:
    return _select(Seat, "campaign_id = %s ORDER BY id", campaign_id)


def rounds_of(campaign_id: str, keys: Sequence[str]) -> list[Round]:
    return _select(
        Round, f'campaign_id = %s AND "key" IN ({", ".join(["%s"] * len(keys))})', campaign_id, *keys
    )


def latest_undoable_step(campaign_id: str, scene: str) -> Step | None:
    """The scene's latest undoable step, or the campaign's if no scene is given."""
    where, values = ("AND scene = %s", [scene]) if scene else ("", [])
    steps = _select(
        Step, f"campaign_id = %s {where} AND undoable ORDER BY id DESC LIMIT 1", campaign_id, *values
    )
    return steps[0] if steps else None


def log_tail(campaign_id: str, public_lines: int) -> list[tuple[Any, ...]]:
    """Every line since the one that is that many public lines back, oldest first."""
    return [(*row[:-1], _aware(row[-1])) for row in _run(_TAIL, campaign_id, campaign_id, public_lines - 1)]


def save_table(table: Table, *, with_board: bool) -> None:
    values = {"revision": table.revision, "applied": table.applied, "real_dice": json.dumps(table.real_dice)}
    for column in ("changed", "changed_by_clock"):
        values[column] = connection.ops.adapt_datetimefield_value(getattr(table, column))
    if with_board:
        values |= {"small_pieces": table.small_pieces, "order": table.order, "stamp": table.stamp}
    columns = ", ".join(f'"{column}" = %s' for column in values)
    _run(f"UPDATE table_table SET {columns} WHERE campaign_id = %s", *values.values(), table.pk)


def insert_lines(lines: list[Line]) -> None:
    if not lines:
        return
    statement, fields = _insert_parts(Line)
    values = [[_column_value(field, getattr(line, field.attname)) for field in fields] for line in lines]
    with connection.cursor() as cursor:
        cursor.executemany(statement, values)


def insert_step(step: Step) -> None:
    statement, fields = _insert_parts(Step)
    values = [_column_value(field, getattr(step, field.attname)) for field in fields]
    with connection.cursor() as cursor:
        # An old SQLite has no RETURNING, and PostgreSQL has no `lastrowid`.
        on_sqlite = connection.vendor == "sqlite"
        cursor.execute(statement if on_sqlite else f"{statement} RETURNING id", values)
        step.pk = cursor.lastrowid if on_sqlite else cursor.fetchone()[0]
    step._state.adding, step._state.db = False, "default"


@cache
def _insert_parts(model: type[models.Model]) -> tuple[str, list["models.Field[Any, Any]"]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES (%s{', %s' * (len(fields) - 1)})", fields


def upsert_pieces(model: type[PieceModel], campaign_id: str, pieces: list[dict[str, Any]]) -> None:
    """Inserts or updates rows of `model`. Each piece is given as the values of its row, by column."""
    columns = model.columns().items()
    values = [[campaign_id, *(_column_value(field, row[name]) for name, field in columns)] for row in pieces]
    with connection.cursor() as cursor:
        cursor.executemany(_upsert(model), values)


def delete_pieces(model: type[PieceModel], campaign_id: str, keys: list[str]) -> None:
    with connection.cursor() as cursor:
        statement = f'DELETE FROM {model._meta.db_table} WHERE campaign_id = %s AND "key" = %s'
        cursor.executemany(statement, [(campaign_id, key) for key in keys])


@cache
def _upsert(model: type[PieceModel]) -> str:
    names = [f'"{name}"' for name in model.columns()]
    updates = ", ".join(f"{name} = excluded.{name}" for name in names)
    return (
        f"INSERT INTO {model._meta.db_table} (campaign_id, {', '.join(names)}) "
        f'VALUES (%s{", %s" * len(names)}) ON CONFLICT (campaign_id, "key") DO UPDATE SET {updates}'
    )


def _column_value(field: "models.Field[Any, Any]", value: Any) -> Any:
    if isinstance(field, models.DateTimeField):
        return connection.ops.adapt_datetimefield_value(value)
    return json.dumps(value) if isinstance(field, models.JSONField) and value is not None else value


def save_round(row: Round) -> None:
    if row.pk is None:
        row.save()
    else:
        _run("UPDATE table_round SET record = %s WHERE id = %s", row.record, row.pk)


def _run(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if cursor.description else []


def _select(model: type[M], where: str, *values: Any) -> list[M]:
    head, names, readers = _select_parts(model)
    return [
        model.from_db(
            "default",
            names,
            [read(value) if read and value else value for read, value in zip(readers, row, strict=True)],
        )
        for row in _run(f"{head} WHERE {where}", *values)
    ]


@cache
def _select_parts(model: type[models.Model]) -> tuple[str, list[str], list[Callable[[Any], Any] | None]]:
    """The model's "SELECT ... FROM ...", its fields' names, and each field's converter."""
    fields = model._meta.concrete_fields
    columns = ", ".join(f'"{field.column}"' for field in fields)
    return (
        f"SELECT {columns} FROM {model._meta.db_table}",
        [field.attname for field in fields],
        [_reader(field) for field in fields],
    )


def _reader(field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
    """A converter for a column that the driver does not return as the ORM would, or else None."""
    if isinstance(field, models.JSONField):
        return json.loads
    if isinstance(field, models.DateTimeField):
        return _aware
    return field.to_python if isinstance(field, models.UUIDField) else None


def _aware(time: datetime) -> datetime:
    return time if time.tzinfo else time.replace(tzinfo=UTC)
