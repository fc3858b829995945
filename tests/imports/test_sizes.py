"""Each format is refused by a count, before the work that the count bounds."""

import io
import sys
import zipfile

import openpyxl
import pytest

from campaigns.engine.refusal import Refused
from campaigns.imports.readers import sizes
from campaigns.imports.readers.entries import Context, Kind
from campaigns.imports.readers.reading import read_file, read_text
from tests.server.running import facedown, refusal


def workbook(element, more):
    """A workbook with more XML at the end of each element of that name."""
    openpyxl.Workbook().save(sound := io.BytesIO())
    with zipfile.ZipFile(sound) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode().replace(f"<{element}/>", f"<{element}></{element}>")
            new.writestr(name, xml.replace(f"</{element}>", f"{more}</{element}>"))
    return file.getvalue()


FILES = {
    "1,000,000 values of JSON": lambda: "[" + "{}," * 600_000 + "{}]",
    "20,000 objects": lambda: "{}" * 20_001,
    "200,000 values in one object": lambda: '{"a": [' + "1," * 200_000 + "1]}",
    "50,000 values in one entry": lambda: '{"system": {}, "items": [' + "{}," * 50_000 + "{}]}",
    "200,000 values of YAML": lambda: "ac: 1\nb: [" + "{}," * 100_000 + "]",
    "5,000 entries": lambda: "```statblock\na\n```\n" * 5_001,
    "100,000 lines": lambda: "1gp\n" * 100_001,
    "300,000 cells": lambda: "Name,HD\n" + ("a," * 200 + "\n") * 1_500,
    "20,000 cells of a row": lambda: workbook("sheetData", "<row>" + "<c/>" * 20_001 + "</row>"),
    "2,000,000 cells": lambda: workbook("sheetData", '<row><c r="XFD1"/></row>' * 200),
    "50,000 for styles": lambda: workbook("cellXfs", "<xf/>" * 50_000),
}


@pytest.mark.parametrize("limit", FILES)
def test_a_file_past_a_limit_is_refused_by_its_name(limit):
    data = FILES[limit]()
    with pytest.raises(Refused, match=limit):
        read_file(data if isinstance(data, bytes) else data.encode(), Context())


@pytest.mark.parametrize(
    "entry", ['{"ac": 5, "hd": 1}\n', "- ac: 5\n  hd: 1\n", "Rat\nAC 5, HD 1\n\n", "Rat\n", "Cup 5 gp\n"]
)
def test_every_reader_takes_the_most_entries_and_no_more(entry, monkeypatch):
    monkeypatch.setattr(sizes, "MOST_ENTRIES", 3)
    context = Context(expected=None if "gp" in entry else Kind.FOE)
    assert len(read_text(entry * 3, context).entries) == 3
    with pytest.raises(Refused, match="3 entries"):
        read_text(entry * 4, context)


def test_only_so_many_remarks_are_listed():
    remarks = read_text("Name,HD\nRat,1\n" + ",2\n" * 250, Context()).remarks
    assert (len(remarks), remarks[-1]) == (201, "There are 50 more remarks like these.")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux holds a process to this limit.")
def test_the_largest_file_of_empty_objects_is_refused_in_little_memory(tmp_path):
    (path := tmp_path / "empty.json").write_text("[" + "{}," * 6_500_000 + "{}]")
    assert "values of JSON" in refusal(facedown("read", path, under=["prlimit", f"--as={300 * 2**20}"]))
