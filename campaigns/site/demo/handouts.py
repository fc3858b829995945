"""A picture and a passage for each demo, ready to show.

The pictures are kept as they are stored, so that making a demo does not load Pillow.
"""

from pathlib import Path

from campaigns.pictures.models import Passage, Picture
from campaigns.table.state import TableState

_SIZE = {"width": 1600, "height": 1000}


def for_the_long_haul(state: TableState) -> None:
    _add_passage(
        state,
        "The foreman's last log",
        "Found on a cracked handset",
        "DAY 212. Crate 9 is warm again. Manifest says machine parts.\n\n"
        "DAY 214. Two men came asking for it. They knew my daughter's name.\n\n"
        "DAY 215. Moved it to the cold store. It has stopped knocking. I liked it better when it knocked.",
    )
    _add_picture(state, "warehouse", "Warehouse plan", "Bonded warehouse 4, ground floor")


def for_the_folk_tale(state: TableState) -> None:
    _add_passage(
        state,
        "The Weir-wife's warning",
        "Written in wet on the mill door",
        "Miller, miller, what do you grind?\nA stone that was mine, and I've come to find.\n\n"
        "Two nights by the water, and one by the weir.\nLeave it out on the step, and I never was here.",
    )
    _add_picture(state, "barrow", "Map of the barrow", "Hob's map, drawn on a flour sack")


def _add_passage(state: TableState, name: str, caption: str, text: str) -> None:
    Passage.objects.create(campaign=state.campaign, key="demo1", name=name, caption=caption, text=text)


def _add_picture(state: TableState, file: str, name: str, caption: str) -> None:
    full, small = (Path(__file__).with_name(f"{file}{size}.webp").read_bytes() for size in ("", "-small"))
    Picture.objects.create(
        campaign=state.campaign, key="demo2", name=name, caption=caption, full=full, small=small, **_SIZE
    )
