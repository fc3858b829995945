from pathlib import Path

import msgspec

from campaigns.imports.readers.entries import Context
from campaigns.imports.readers.reading import read_file

INPUTS = Path(__file__).parent.parent / "inputs"


def read(source, **context):
    """What `facedown read` would print."""
    data = source.encode() if isinstance(source, str) else source
    return msgspec.json.decode(msgspec.json.encode(read_file(data, Context(**context)).printed()))


def only(source, **context):
    (entry,) = read(source, **context)["read"]
    return entry


def part(entry, wanted):
    """The entry's values for the keys that a test cares about; "absent" for one that is left out."""
    return {key: entry.get(key, "absent") for key in wanted}
