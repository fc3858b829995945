"""Finds the rules that a scenario file names. Needs neither Django nor a database."""

import importlib
import re
import tomllib
from pathlib import Path
from typing import Any

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed
from campaigns.imports.readers.decoding import text_of

# Each module has `run(raw) -> {"actors": ..., "rounds": ...}`.
RUNNERS = {
    "mothership": "combat.rules.mothership.scenario",
    "morale": "combat.rules.morale.scenario",
    "speed_dice": "combat.rules.speed_dice.scenario",
    "chase": "ships.rules.chase.scenario",
    "ship_combat": "ships.rules.ship_combat.scenario",
    "haggle": "trade.rules.scenario",
    "souls": "campaigns.party.rules.scenario",
}


def load(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(limits.REQUEST_BYTES + 1)
    except OSError as error:
        raise Refused(f"cannot be read: {error.strerror}.") from None
    if len(data) > limits.REQUEST_BYTES:
        raise Refused("A scenario file can be at most 1 MB.")
    if (text := text_of(data)) is None:
        raise Refused("is not a text file.")
    try:
        return tomllib.loads(_as_typed(text))
    except ValueError as error:
        raise Refused(f"is not valid TOML: {error}.") from None
    except RecursionError:
        raise Refused("is nested too deeply.") from None


def _as_typed(text: str) -> str:
    """Drops the no-break spaces and code fence of a file copied from a web page. Line numbers are kept."""
    text = re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")
    return re.sub(r"^ *```\w* *$", "", text, flags=re.MULTILINE)


def resolve(raw: dict[str, Any]) -> dict[str, Any]:
    procedure = raw.get("procedure")
    if not isinstance(procedure, str) or procedure not in RUNNERS:
        given = "" if procedure is None else f", not {procedure}"
        raise Refused(f"`procedure` must be {listed(RUNNERS, 'or')}{given}.")
    output: dict[str, Any] = importlib.import_module(RUNNERS[procedure]).run(raw)
    return output
