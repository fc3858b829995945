"""A finished round as the text of a scenario file, checked by playing the file."""

import json
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from campaigns.engine.house_rules import Setting
from campaigns.engine.played import Played, Table, without_defaults
from campaigns.engine.refusal import Refused
from campaigns.engine.scenario import differences
from campaigns.exports.plugins import ScenarioFormat


@dataclass(frozen=True)
class ScenarioFile:
    text: str
    shortfalls: list[str]  # empty if the file gives the table's result


def write_scenario(
    played: Played, title: str, format: ScenarioFormat, settings: tuple[Setting, ...]
) -> ScenarioFile:
    written, rules = format.write(played), played.scene.rules
    house_rules = {setting.key: rules[setting] for setting in settings if rules[setting] != setting.default}
    top = without_defaults(
        {"procedure": played.scene.procedure, "house_rules": house_rules, "actors": written.actors}
    )
    round = without_defaults({**written.round, "dice": _dice(played) | written.round.get("dice", {})})
    body = "\n".join(_toml(top, round, written.expect))
    shortfalls = _shortfalls(played, tomllib.loads(body), format)
    comments = (
        " ".join(line.split()) for line in (f"{title}, as it was played.", *written.remarks, *shortfalls)
    )
    head = "".join(f"# {''.join(filter(str.isprintable, line))}\n" for line in comments)
    return ScenarioFile(f"{head}{body}\n", shortfalls)


def _dice(played: Played) -> dict[str, int | list[int]]:
    dice: dict[str, list[int]] = {}
    for die, face in played.dice:
        dice.setdefault(f"{played.name(die.who)} {die.purpose}", []).append(face)
    return {name: faces if len(faces) > 1 else faces[0] for name, faces in dice.items()}


def _shortfalls(played: Played, raw: Table, format: ScenarioFormat) -> list[str]:
    """Plays the file, and gives a sentence for each way in which it differs from the table's result."""
    try:
        faults = differences(raw, output := format.run(raw))
        if not faults and output != format.run(raw):
            faults = ["it needs dice that the table did not roll."]
    except Refused as refusal:
        faults = [refusal.message]
    causes = []
    if played.overruled:
        causes = ["The Warden overruled an outcome, which a scenario file cannot express."]
    elif faults:
        causes = [
            "This file gives another result. It cannot express a change made by hand, or a check still owed."
        ]
    return [*causes, *(f"Not reproduced: {fault}" for fault in faults)]


def _toml(top: Table, round: Table, expect: dict[str, Table]) -> Iterator[str]:
    for key, value in top.items():
        if key == "actors":
            yield from ("actors = [", *(f"  {_value(actor)}," for actor in value), "]")
        else:
            yield f"{key} = {_value(value)}"
    yield "\n[[rounds]]"
    for key, value in round.items():
        if isinstance(value, dict):
            yield from (f"{key}.{_key(name)} = {_value(item)}" for name, item in value.items())
        else:
            yield f"{key} = {_value(value)}"
    if expect:
        yield "\n[expect]"
        yield from (f"{_key(name)} = {_value(values)}" for name, values in expect.items())


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _value(name)


def _value(value: Any) -> str:
    """A value as TOML. JSON's strings, numbers and booleans are TOML's too, except for the DEL character."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_value(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
