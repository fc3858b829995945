"""A rollable table, as Foundry exports it."""

import re
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from campaigns.engine.house_rules import Row
from campaigns.engine.notation import parse
from campaigns.engine.refusal import Refused
from campaigns.engine.roll_tables import Entry, RollTable, rows_of
from campaigns.imports.readers import sizes
from campaigns.imports.readers.markup import split_secrets

_OPENING = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')
_FENCE = re.compile(r"^```\w*\s*$", re.MULTILINE)


class Result(Struct, frozen=True):
    """Foundry 13 has `name` and `description`, where earlier versions have `text`."""

    text: str | None = None
    name: str | None = None
    description: str | None = None
    range: Annotated[list[int], Meta(max_length=2)] | None = None
    weight: int | None = None


class Export(Struct, frozen=True):
    results: list[Result]
    formula: str | None = None


def is_export(text: str) -> bool:
    return bool(_OPENING.match(_bare(text)))


def read_export(text: str, table: RollTable) -> tuple[Row, ...]:
    export = _decode(_bare(text))
    shift = _shift(export.formula or "", table)
    entries: dict[tuple[int, int], Entry] = {}
    low = 0 if table.from_zero else 1
    for number, result in enumerate(export.results, 1):
        high = low + (result.weight or 1) - 1
        if result.range:
            low, high = result.range[0] - shift, result.range[-1] - shift
        # Foundry draws all the results that share a range.
        entries.setdefault((low, high), Entry(number, low, high)).words.append(_words(number, result))
        low = high + 1
    return rows_of(list(entries.values()), table.sides, from_zero=table.from_zero, unit="Result")


def _bare(text: str) -> str:
    return _FENCE.sub("", text.lstrip("\ufeff"))


def _decode(text: str) -> Export:
    sizes.check(sum(map(text.count, ",[{")), sizes.MOST_IN_AN_ENTRY, "values of JSON")
    try:
        found = _documents(text)
        if len(found) > 1:
            raise Refused(f"That is a list of {len(found):,}. Paste the export of one table.")
        return msgspec.convert(found[0], Export, strict=False)
    except msgspec.ValidationError as error:
        raise Refused(f"That is JSON, but not a table exported from Foundry. {error}.") from None
    except (msgspec.DecodeError, RecursionError):
        raise Refused("That JSON is cut short or damaged. Paste the whole file.") from None


def _documents(text: str) -> list[object]:
    """The JSON objects in the text: one for an export, or one to a line for a compendium."""
    try:
        found = msgspec.json.decode(text)
    except msgspec.DecodeError:
        return msgspec.json.Decoder().decode_lines(text)
    return found if isinstance(found, list) else [found]


def _shift(formula: str, table: RollTable) -> int:
    """What the formula adds to the die. `1d10-1` only says that a d10 is read 0 to 9."""
    try:
        terms = parse(formula).terms
    except Refused:
        return 0  # the ranges alone must then fit the die
    dice = [(term.count, term.sides, term.times) for term in terms if term.sides]
    if dice and dice != [(1, table.sides, 1)]:
        raise Refused(f"That table is rolled on {formula}, and the {table.title} table on a d{table.sides}.")
    shift = sum(term.times for term in terms if not term.sides)
    return 0 if (table.sides, shift) == (10, -1) else shift


def _words(number: int, result: Result) -> str:
    parts = [split_secrets(part) for part in (result.name, result.description or result.text) if part]
    if any(secret for _, secret in parts):
        raise Refused(f"Result {number} has a secret section, but the log quotes a row to everyone.")
    return ": ".join(dict.fromkeys(seen for seen, _ in parts if seen))
