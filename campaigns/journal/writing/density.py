"""How much formatting a text holds. That, and not its length, is what makes Markdown slow to read."""

import re

from campaigns.engine import limits
from campaigns.engine.refusal import Refused

# What was stored before the limit, or was drafted, keeps its formatting up to here.
MOST_SHOWN = 3 * limits.FORMATTING_MARKS
OF_A_PASSAGE = 6  # the colons around it

_SIGNS = "\n!#$%&*+-:<=>@[\\]^_`{}~|\"'"  # where the parser stops to think
_NUMBERED = re.compile(r"[0-9][.)][ \t]")
_UNDER_A_HEADER = re.compile(r"^[ \t>|:-]++$", re.MULTILINE)
_DEFINITION = re.compile(r"\[[^\[\]]++\]:")
_LETTERS_A_MARK = 500


def marks(text: str) -> int:
    """Its line breaks and signs, and what those can be made to stand for."""
    count = sum(map(text.count, _SIGNS)) + len(_NUMBERED.findall(text))
    longest_definition = 0
    for block in text.split("\n\n") if "|" in text or "]:" in text else ():
        # A table's short rows are filled out with cells.
        columns = max((line.count("|") for line in _UNDER_A_HEADER.findall(block)), default=0)
        count += max(0, columns * block.count("\n") - block.count("|"))
        if definition := _DEFINITION.search(block):
            longest_definition = max(longest_definition, len(block) - definition.end())
    # A link's definition is repeated wherever it is used.
    return count + longest_definition * text.count("[") // _LETTERS_A_MARK


def check(text: str, what: str, was: str = "", field: str = "text") -> None:
    """Refuses too much formatting, unless the text had as much before this edit."""
    if (count := marks(text)) > limits.FORMATTING_MARKS and count > marks(was):
        raise Refused(
            f"{what} can have {limits.FORMATTING_MARKS:,} marks of formatting, such as line breaks, bullets, "
            f"brackets and table cells, and this comes to {count:,}.",
            field,
        )
