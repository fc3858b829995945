"""JSON: one object, a list of them, or a compendium with one to a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from campaigns.engine.refusal import Refused
from campaigns.imports.readers import character_file, sizes
from campaigns.imports.readers.building import doubted
from campaigns.imports.readers.cells import quoted
from campaigns.imports.readers.entries import Context, Entry, Reading
from campaigns.imports.readers.foundry import dolmenwood, mosh, ose
from campaigns.imports.readers.foundry.actor import Actor
from campaigns.imports.readers.key_values import find_records, is_creature, read_record

DEEPEST = 60
_MOST_OBJECTS = 4 * sizes.MOST_ENTRIES  # with folders, and lines that later ones replace

_START = re.compile(r'\s*+(?:\[\s*+)*+\{\s*+["}]|\s*+(?:\[\s*+){3}')
_DECODER = json.JSONDecoder(strict=False)
_TOO_DEEP = f"This file is nested more than {DEEPEST} levels deep."


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read_json(text: str, context: Context) -> Reading:
    # Each value but the first comes after one of these. Those inside strings count too, and are few.
    sizes.check(sum(map(text.count, ",[{")), sizes.MOST_JSON_VALUES, "values of JSON")
    sizes.check(text.count("<"), sizes.MOST_JSON_VALUES, "HTML tags")
    entries, remarks = [], list[str]()
    found = [(raw, _records(raw)) for raw in _latest(_objects(_values(text, remarks)))]
    sizes.check(sum(len(records) for _, records in found), sizes.MOST_ENTRIES, "entries")
    for raw, records in found:
        try:
            entries += [read_record(record, context) for record in records] or [_read_object(raw, context)]
        except Refused as refusal:
            remarks.append(refusal.message)
    return Reading(tuple(entries), tuple(remarks))


def _records(raw: dict[str, Any]) -> list[dict[str, Any]]:
    """The creatures in an object that is not a character file or an actor."""
    if character_file.is_ours(raw):
        return []
    values, characters = sizes.of_value(raw)
    sizes.check(values, sizes.MOST_VALUES, "values in one object")
    if _is_actor(raw):
        sizes.check(values, sizes.MOST_IN_AN_ENTRY, "values in one entry")
        return []
    sizes.check(characters, sizes.LONGEST_TEXT, "characters in one object")
    return list(sizes.few_enough(found for found in find_records(raw) if isinstance(found, dict)))


def _read_object(raw: dict[str, Any], context: Context) -> Entry:
    return character_file.read(raw, context) if character_file.is_ours(raw) else _read_actor(raw, context)


def _is_actor(raw: dict[str, Any]) -> bool:
    return any(isinstance(raw.get(key), dict) for key in ("system", "data"))


def _read_actor(raw: dict[str, Any], context: Context) -> Entry:
    """Systems are told apart by shape, since only newer files name theirs."""
    actor = Actor(raw)
    for fits, read in ((mosh.fits, mosh.read), (dolmenwood.fits, dolmenwood.read), (ose.fits, ose.read)):
        if fits(actor):
            return doubted(read(actor, context), actor.doubts)
    who = quoted(actor.name) if actor.name else "An entry with no name"
    raise Refused(f"{who} is left out: it is not a Mothership, Old-School Essentials or Dolmenwood actor.")


def _values(text: str, remarks: list[str]) -> list[Any]:
    """The JSON values in the text. A broken line of a compendium gets a remark, and the rest are kept."""
    try:
        return [_decoded(text)]
    except ValueError as error:
        fault = error
    values = []
    sizes.check(text.count("\n"), sizes.MOST_JSON_VALUES, "lines of JSON")
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) == 1 or sum(line.startswith('{"') for _, line in lines) * 2 < len(lines):
        return _concatenated(text, fault)
    sizes.check(len(lines), _MOST_OBJECTS, "objects")
    for number, line in lines:
        try:
            values.append(_decoded(line.removesuffix(",")))
        except ValueError:
            name = re.search(r'"name": ?"([^"]{1,80})"', line)
            remarks.append(
                f"Line {number}{f' ({name[1]})' if name else ''} is not valid JSON, so it is left out."
            )
    return values


def _concatenated(text: str, fault: ValueError) -> list[Any]:
    """Several exports pasted one after another."""
    values, position = [], 0
    try:
        while start := re.compile(r"[^\s,]").search(text, position):
            value, position = _DECODER.raw_decode(text, start.start())
            values.append(_shallow(value))
            sizes.check(len(values), _MOST_OBJECTS, "objects")
    except RecursionError:
        raise Refused(_TOO_DEEP) from None
    except ValueError as error:
        index = (
            f" at line {error.lineno}, column {error.colno}"
            if isinstance(error, json.JSONDecodeError)
            else ""
        )
        raise Refused(
            f"This JSON is broken or cut short{index}. Look for a stray comma, or export it again."
        ) from fault
    return values


def _decoded(text: str) -> Any:
    try:
        return _shallow(_DECODER.decode(text))
    except RecursionError:
        raise Refused(_TOO_DEEP) from None


def _shallow(value: Any) -> Any:
    """The value, unless it is nested too deep."""
    level = [value]
    for _ in range(DEEPEST):
        holders = (
            item.values() if isinstance(item, dict) else item
            for item in level
            if isinstance(item, dict | list)
        )
        if not (level := [part for holder in holders for part in holder if isinstance(part, dict | list)]):
            return value
    raise Refused(_TOO_DEEP)


def _objects(value: Any) -> Iterator[dict[str, Any]]:
    """The actors in lists, and in the wrappers of adventures and of pack exporters."""
    if isinstance(value, list):
        for item in value:
            yield from _objects(item)
    elif isinstance(value, dict):
        inner = [
            value[key]
            for key in ("actors", "entries", "documents", "items")
            if isinstance(value.get(key), list)
        ]
        if inner and not (_is_actor(value) or is_creature(value) or character_file.is_ours(value)):
            yield from _objects(inner[0])
        else:
            yield value


def _latest(objects: Iterator[dict[str, Any]]) -> list[dict[str, Any]]:
    """The objects that are still current.

    In a compendium, a later line with the same id replaces or deletes an earlier one.
    """
    kept: dict[object, dict[str, Any]] = {}
    for index, raw in enumerate(objects):
        sizes.check(index + 1, _MOST_OBJECTS, "objects")
        key = raw["_id"] if isinstance(raw.get("_id"), str) and raw["_id"] else index
        if raw.get("$$deleted"):
            kept.pop(key, None)
        elif "$$indexCreated" not in raw and not str(raw.get("_key")).startswith("!folders"):
            kept[key] = raw
    return [raw for raw in kept.values() if raw.get("name") != "#[CF_tempEntity]"]
