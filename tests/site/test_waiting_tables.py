"""The home page says which tables wait for their Warden, and for what."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.site.founding import found_campaign
from tests.cast import text_of


def awaited(table):
    found = re.findall(r"Waiting for you\.</b>(.*?)</small>", table.warden.page("/"))
    return " ".join(map(text_of, found))


def test_a_fight_waits_for_the_warden_only_when_no_player_owes_anything(make_table):
    table = make_table()
    assert awaited(table) == ""
    table.warden.do("start_fight", name="Rat", count=3)
    assert awaited(table) == "Press “Begin”."
    table.advance()
    assert awaited(table) == "Write a slip for Rat 1–3."
    rats = [table.piece(f"Rat {number}").id for number in (1, 2, 3)]
    table.warden.seal(rats, action="attack:Attack", target=table.bob.id)
    assert awaited(table) == "Press “Ask the players”."
    table.advance()
    table.alice.seal(action="attack:Attack", target=rats[0])
    assert awaited(table) == ""
    table.bob.seal(action="attack:Attack", target=rats[0])
    assert awaited(table) == "Press “Reveal”."
    table.advance()
    assert awaited(table) == "Give a missing number: Rat 1's Combat, Rat 2's Combat and Rat 3's Combat."


def test_a_request_for_a_seat_brings_its_table_to_the_top(make_table):
    table = make_table()
    found_campaign(table.user, "A newer one", "mothership")
    assert text_of(table.warden.page("/")).index("A newer one") < text_of(table.warden.page("/")).index(
        "Test"
    )
    table.join("Bob")
    assert awaited(table) == "Answer a request to play Bob."
    assert text_of(table.warden.page("/")).index("A newer one") > text_of(table.warden.page("/")).index(
        "Test"
    )


def test_a_check_called_for_a_character_with_no_phone_waits_for_the_warden(table):
    table.warden.do("call", who=[table.alice.id, table.piece("Dr. Imre").id], stat="fear")
    assert awaited(table) == "Roll for Dr. Imre: Fear save."


def test_an_idle_table_costs_no_query_and_nor_does_one_that_has_not_changed(table):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            table.warden.page("/")
        return len(captured)

    alone = queries()
    for number in range(5):
        found_campaign(table.user, f"Campaign {number}", "mothership")
    assert queries() == alone
    table.start("Warehouse ambush")
    assert queries() > alone
    assert queries() == alone
