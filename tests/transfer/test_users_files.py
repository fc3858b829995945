"""Files in the shapes that users bring, each with the values that it must give."""

import tomllib

import pytest

from tests.transfer.kit import INPUTS, read

FOLDER = INPUTS / "misread"
CASES = tomllib.loads((FOLDER / "cases.toml").read_text("utf-8"))["files"]


def trimmed(found, wanted):
    """What was found, cut down to the keys that are wanted."""
    if isinstance(wanted, dict) and isinstance(found, dict):
        return {key: trimmed(found.get(key, "absent"), value) for key, value in wanted.items()}
    if isinstance(wanted, list) and isinstance(found, list) and len(found) == len(wanted):
        return list(map(trimmed, found, wanted))
    return found


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_users_file_gives_its_entries_and_no_others(case):
    entries = read((FOLDER / case["file"]).read_bytes())["read"]
    assert trimmed(entries, case["want"]) == case["want"]
