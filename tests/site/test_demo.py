import re

from campaigns.games.old_school.adventurers import Adventurer
from campaigns.journal import reports
from campaigns.table.state import TableState
from tests.cast import text_of
from tests.journal.kit import crawl, page_of, public, reads, report_of


def test_the_folk_demo_has_two_sessions_that_use_the_whole_record(make_table):
    table = make_table(demo="folk")
    pages = crawl(table.stranger, public(table))
    first, second = (text_of(pages[public(table, "public-report", number)]) for number in (1, 2))
    for words in (
        "Spoilers ahead for The Bellwether",
        "lawful breggle knight",
        "We played B/X. House rules:",
        "Spoiler: How Hob knows",
        "We left the party at Ninth Stair, in Bellwether Barrow, in Thrumwood.",
    ):
        assert words in first
    for words in (
        "was away, and waited outside with the mule",
        "changed from B/X to Dolmenwood",
        "We picked up where we left off, at Ninth Stair.",
        "Wren reached level 2.",
        "Sorrel is still floating.",
        "purse holds 172",
        "A promise to Nan Fettle: Kept",
    ):
        assert words in second
    (log,) = (text_of(page) for path, page in pages.items() if "/log/" in path)
    assert re.findall(r"Carder (\d) is down", log) == ["1", "2"]
    assert "break and run" in log
    assert not any(one.hp_lost for one in table.board.all(Adventurer))
    assert not any("Weir-wife" in page for page in pages.values())
    door = reads(table.alice, "journal-page", page_of(table, "The door of three bells").key)
    assert "Session 1 the children skip" in door
    assert "Session 2 the ram goes first" in door
    assert "Weir-wife" in table.warden.reads("previously")
    assert [reports.compare(TableState(table.id), report_of(table, number)).changes for number in (1, 2)] == [
        0,
        0,
    ]
