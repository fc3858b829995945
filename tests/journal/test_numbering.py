import pytest
from django.urls import reverse

from campaigns.journal import sessions
from campaigns.site.founding import found_campaign
from tests.cast import text_of
from tests.journal.kit import address, end, public, reads, report_of, take_notes, write


def numbers(table):
    return list(table.campaign.sessions.values_list("number", flat=True))


def renumber(table, number, to, action="save"):
    report = report_of(table, number)
    data = {"version": report.version, "text": report.text, "number": to, "action": action}
    return table.warden.client.post(address(table, "report-edit", number), data)


def test_a_new_campaign_begins_with_session_1(table):
    campaign = found_campaign(table.user, "New", "mothership")
    first = reverse("session", args=[campaign.id, 1])
    assert f'href="{first}"' in table.warden.page(reverse("console", args=[campaign.id]))
    assert table.warden.get(reverse("session", args=[campaign.id, 0])).url == first
    assert "Make it 0 if you only set up" in text_of(table.warden.page(first))
    assert sessions.current(campaign).number == 1


def test_a_session_0_keeps_its_number_and_the_editor_offers_to_make_it_1(table):
    assert table.warden.get(address(table, "session", 1)).url == address(table, "session", 0)
    take_notes(table.warden, "the door was warm")
    end(table)
    assert "This will go out as “Session 0”" in reads(table.warden, "report-edit", 0)
    assert write(table, "make first").url == address(table, "report-edit", 1)
    assert numbers(table) == [1, 2]
    assert "Session 0" not in reads(table.warden, "report-edit", 1)
    assert "Session 2" in table.alice.reads("journal")
    assert "door was warm" in reads(table.alice, "session", 1)


@pytest.mark.parametrize("to", [0, 4, 6, 40])
def test_publishing_takes_the_number_that_is_typed(table, to):
    end(table, number=5)
    assert renumber(table, 5, to, "publish").url == address(table, "report", to)
    assert numbers(table) == [to, to + 1]
    assert table.stranger.get(public(table, "public-report", to)).status_code == 200


def test_a_number_stays_once_readers_have_it_or_a_later_session_has_ended(table):
    end(table)
    write(table, "publish")
    assert 'name="number"' not in table.warden.page(address(table, "report-edit", 0))
    assert "while it is unpublished" in renumber(table, 0, 1).text
    write(table, "withdraw")
    end(table, 1)
    assert "Only the latest session" in renumber(table, 0, 7).text
    assert "The last session was number 0" in renumber(table, 1, 0).text
    assert numbers(table) == [0, 1, 2]


def test_ending_a_session_clears_the_screens_and_players_keep_what_they_were_shown(table):
    table.warden.do("show_text", text="Frost on the hatch", to="everyone")
    table.warden.do("show_text", text="It knows you", to="some", who=[table.alice.id])
    assert "It knows you" in table.alice.reads("shown")
    end(table)
    assert [person.reads("shown") for person in (table.alice, table.bob, table.screen)] == [""] * 3
    assert "It knows you" in reads(table.alice, "shown")
