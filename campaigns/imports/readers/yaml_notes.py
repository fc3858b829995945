"""Notes that hold creatures as YAML: in a `statblock` fence, in front matter, or as the whole file."""

import json
import re
from typing import Any

import yaml
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.imports.readers import sizes
from campaigns.imports.readers.building import doubted
from campaigns.imports.readers.cells import quoted
from campaigns.imports.readers.documents import read_document
from campaigns.imports.readers.entries import Context, Doubt, Entry, Reading
from campaigns.imports.readers.key_values import Record, find_records, is_creature, read_record
from campaigns.imports.readers.markup import strip_markdown

DEEPEST = 20
MOST_GROWTH = 20  # through aliases

# It builds only text, lists and mappings, so `no`, `010` and `1:30` stay as they were typed.
_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_FENCE = re.compile(
    r"^(?P<margin>[> ]{0,12}+)(?:```|~~~)[`~]*+ ?(?P<language>statblock|ya?ml) *+\n"
    r"(?P<body>(?:(?![> ]*+(?:```|~~~)).*+\n?)*+)(?:[> ]*+[`~]++ *+$)?",
    re.MULTILINE | re.IGNORECASE,
)
_FRONT_MATTER = re.compile(
    r"^--- *+\n((?:(?:[\w-][\w -]*+:|[ #]|- ).*+\n|\n)++)(?:---|\.\.\.) *+$", re.MULTILINE
)
_LOWER_KEY = re.compile(
    r"(?:^[ -]*+|\{(?:[^{}\n]{0,200}, )? ?)(?:[ad]?ac|hd|hit_?dice|armou?r_?class|combat|instinct): ",
    re.MULTILINE,
)
_TOP_KEY = re.compile(r"\n(?=\w[\w -]{0,60}:(?:\s|$))")
_WITH_COLON = re.compile(r"""^([ -]++\w++: ++)(?!["'{\[])(?=.*:(?: |$))(.++)""", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6} ++(.++)", re.MULTILINE)
_TOO_MUCH = (
    f"This YAML is nested more than {DEEPEST} levels deep, or repeats itself too often through aliases."
)


def read_note(text: str, context: Context) -> Reading:
    """The creatures in the text's YAML and around it, or nothing if no YAML holds a creature."""
    parts, remarks, position = list[Record | str](), list[str](), 0
    fences = list(sizes.few_enough(_FENCE.finditer(text)))
    _check_values("\n".join(fence["body"] for fence in fences))
    for fence in fences:
        body = re.sub(rf"(?m)^[> ]{{0,{len(fence['margin'])}}}", "", fence["body"])
        found = _found(_load_by_key(body))
        if any(isinstance(part, dict) for part in found):
            parts += [text[position : fence.start()], *found]
            position = fence.end()
        elif fence["language"].lower() == "statblock":
            remarks.append(f"The statblock {quoted(body)} holds too few stats, so it is left out.")
    if not parts:
        parts = _unfenced(text)
    else:
        parts.append(text[position:])
    sizes.check(sum(isinstance(part, dict) for part in parts), sizes.MOST_ENTRIES, "entries")
    sizes.check(len(parts), 4 * sizes.MOST_ENTRIES, "creatures and stray values")
    return (_read_parts(parts, context) if parts else Reading()) + Reading((), tuple(remarks))


def _check_values(text: str) -> None:
    """Counts the signs that a value may follow. Those inside prose count too."""
    sizes.check(
        sum(map(text.count, (",", "[", "{", ":", "- ", "-\n", "? "))), sizes.MOST_VALUES, "values of YAML"
    )


def _unfenced(text: str) -> list[Record | str]:
    front = _FRONT_MATTER.match(text := text.lstrip("\n"))
    if not _LOWER_KEY.search(text):
        return []
    _check_values(text)
    try:
        found = _found(_load(text.expandtabs(2)))
    except yaml.YAMLError:
        found = []
    if front and sum(isinstance(part, dict) for part in found) < 2:
        found = [*_found(_load_by_key(front[1])), text[front.end() :]]
    return found if any(isinstance(part, dict) for part in found) else []


def _found(documents: list[Any]) -> list[Record | str]:
    return list(find_records(documents))


def _read_parts(parts: list[Record | str], context: Context) -> Reading:
    """Reads each record, and the text between for stat blocks.

    Text with none is the notes of the creature above.
    """
    entries, remarks = list[Entry](), list[str]()
    above: Record = {}  # what the front matter or a heading says of the next creature
    after_record = False
    for part in parts:
        if isinstance(part, dict):
            entries.append(read_record(above | part | {"name": part["name"] or above.get("name")}, context))
            above, after_record = {}, True
            continue
        text, above = _preamble(part)
        reading = read_document(text, context)
        repeats = entries[-1].name.casefold() if after_record else None
        entries += [entry for entry in reading.entries if entry.name.casefold() != repeats]
        remarks += reading.remarks
        if after_record and entries[-1].name.casefold() == repeats:
            entries[-1] = _with_notes(entries[-1], text)
        after_record = False
    return Reading(tuple(entries), tuple(remarks))


def _preamble(text: str) -> tuple[str, Record]:
    """The text without front matter, and what it says of the creature below."""
    headings = [heading for heading in _HEADING.findall(text) if "`" not in heading]
    above: Record = {"name": headings[-1]} if headings else {}
    for front in sizes.few_enough(_FRONT_MATTER.finditer(text)):
        _check_values(front[1])
        for keys in _load_by_key(front[1]):
            if isinstance(keys, dict):
                name = keys.get("name") or keys.get("title") or above.get("name")
                above = (keys if is_creature(keys) else {}) | {"name": name}
    return _FRONT_MATTER.sub("", text), above


def _with_notes(entry: Entry, text: str) -> Entry:
    lines = [line for line in strip_markdown(text).text.split("\n") if line.strip(" -=")]
    while lines and lines[-1].startswith("# "):
        lines.pop()
    notes = "\n".join([entry.notes, *(line.removeprefix("# ") for line in lines)]).strip()
    if len(notes) > limits.NOTE:
        entry = doubted(entry, [Doubt("notes", f"Only the first {limits.NOTE:,} characters are kept.")])
    return replace(entry, notes=notes[: limits.NOTE])


def _load_by_key(text: str) -> list[Any]:
    """Loads YAML, one top-level key at a time if the whole is invalid.

    Typed notes are often not quite YAML, as in `attack: [claw, bite] or gaze`, and such a value stays text.
    """
    try:
        return _load(text)
    except yaml.YAMLError:
        record: Record = {}
    keys = _TOP_KEY.split(text)
    sizes.check(len(keys), sizes.MOST_ENTRIES, "keys of faulty YAML")
    for part in keys:
        try:
            loaded = _load(_quoted_values(part.expandtabs(2)))
        except yaml.YAMLError:
            key, _, value = part.partition(":")
            loaded = [{key.strip(): value.strip().strip('"')}]
        record |= loaded[0] if loaded and isinstance(loaded[0], dict) else {}
    return [record]


def _quoted_values(text: str) -> str:
    """Quotes each inner value with a colon in it, as in `desc: Melee: 1d6`."""
    return _WITH_COLON.sub(lambda found: found[1] + json.dumps(found[2], ensure_ascii=False), text)


def _load(text: str) -> list[Any]:
    """The documents in the text. Depth is checked first, since the loader itself has no bound."""
    depth = 0
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        if depth > DEEPEST:
            raise Refused(_TOO_MUCH)
    documents = list(yaml.load_all(text, _LOADER))
    _check_aliases(documents, min(MOST_GROWTH * len(text), len(text) + sizes.MOST_VALUES) + 1)
    return documents


def _check_aliases(documents: list[Any], room: int) -> None:
    """Refuses documents that are larger than `room` once expanded. A few aliases can stand for gigabytes."""
    pending = [(document, 0) for document in documents]
    while pending:
        value, depth = pending.pop()
        room -= len(value) + 1
        if room < 0 or depth > DEEPEST:
            raise Refused(_TOO_MUCH)
        if not isinstance(value, str):
            inner = [*value, *value.values()] if isinstance(value, dict) else value
            pending += [(part, depth + 1) for part in inner]
