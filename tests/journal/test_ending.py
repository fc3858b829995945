"""Ending, renumbering and reopening a session, with things still open at the table."""

import re

import pytest

from campaigns.engine import dice
from campaigns.party.rules.xp import PendingXp
from tests.journal.kit import end, post, reads, take_notes
from tests.trade.shop import call_on, haggle, leave, stock
from trade.rules.treasure import Treasure


@pytest.fixture
def halted(make_table, monkeypatch):
    """An encounter has held up a journey of five days on its third."""
    table = make_table("bx")
    take_notes(table.warden, "@ Ludder")
    faces = iter([6, 6, 6, 6, 1])
    monkeypatch.setattr(dice.chance, "choice", lambda _: next(faces, 6))
    table.warden.do("set_out", origin="Ludder", destination="Prigwort", days=5, chance=1)
    return table


def may_haggle(table):
    return "call" in [prompt.key for prompt in table.current_stage.stage.prompts]


def mark(table, *, absent=(), number=0):
    data = {"number": number}
    for player in table.players:
        data |= {f"waited-{player.id}": ""} | ({} if player in absent else {f"present-{player.id}": "on"})
    assert post(table.warden, "session-details", 0, **data).status_code == 302


def ticked(html):
    boxes = re.findall(r'<input[^>]*name="who"[^>]*>', html)
    return [re.findall(r'value="(.*?)"', box)[0] for box in boxes if "checked" in box]


def test_a_session_that_ends_in_mid_journey_leaves_the_party_on_the_road(halted):
    assert "The journey to Prigwort has reached day 3" in reads(halted.warden, "session", 0)
    text = end(halted).text
    assert "We left the party three days into the journey from [[Ludder]] to [[Prigwort]]." in text
    assert "In all, three days passed" in text
    assert "three days into the journey" in halted.alice.reads("previously")


def test_the_next_report_counts_only_the_rest_of_the_journey(halted):
    end(halted)
    halted.warden.do("travel_on")
    text = end(halted, 1).text
    assert "We picked up where we left off, three days into the journey" in text
    assert "We left the party at [[Prigwort]]. In all, two days passed" in text


def test_a_place_named_on_the_road_is_where_the_party_is_left(halted):
    take_notes(halted.warden, "@ Toll House")
    assert "We left the party at [[Toll House]], three days into the journey" in end(halted).text


def test_a_bargain_closes_with_the_session_and_the_next_has_its_haggle(make_table):
    table = stock(make_table)
    call_on(table, "Ring")
    haggle(table, 3, 4)
    assert "Sniv's counter is still open" in reads(table.warden, "session", 0)
    assert "turned down [[Sniv]]'s offer of" in end(table).text
    assert not table.alice.panels().get("counter")
    assert "Sniv's counter closes with the session." in table.alice.reads("log")
    assert len(table.board.all(Treasure)) == 2
    call_on(table, "cups")
    assert may_haggle(table)


def test_a_fight_outlasts_the_session_and_the_report_says_so(table):
    table.start(table.campaign.plans.first().name)
    scene = table.board.scene
    assert f"Play stopped in the middle of “{scene.name}”" in end(table).text
    assert table.board.scene == scene


def test_only_the_warden_is_told_of_xp_and_checks_that_wait(make_table):
    table = stock(make_table)
    table.warden.do("edit_treasure", item="treasure-2", name="Ring", quantity=1, was=1, value="1,500 gp")
    table.warden.do(
        "call",
        who=[table.bob.id],
        stat=next(iter(table.change(lambda state: state.system.rolls(table.piece("Bob"))))),
    )
    page = reads(table.warden, "session", 0)
    assert "500 XP for Ring is not yet awarded" in page
    assert re.search(r"Bob's .* is not yet rolled", page)
    assert "not yet" not in reads(table.alice, "session", 0) + end(table).text


def test_the_xp_for_a_raised_value_is_mentioned_and_can_be_awarded(make_table):
    table = stock(make_table)
    before = table.piece("Bob").xp
    notice = table.warden.do("edit_treasure", item="treasure-2", name="Ring", quantity=1, value="1,500 gp")
    assert notice.startswith("500 XP more is due for Ring.")
    (stake,) = table.board.all(PendingXp)
    table.warden.do("award_xp", stake=stake.id, amount=500, who=ticked(table.warden.panels()["party-due"]))
    assert table.piece("Bob").xp == before + 250
    assert "1,900 XP for treasure secured" in end(table).text


def test_renumbering_a_session_gives_no_second_haggle(make_table):
    table = stock(make_table)
    call_on(table, "Ring")
    haggle(table, 3, 4)
    leave(table)
    mark(table, number=7)
    call_on(table, "cups")
    assert not may_haggle(table)
    end(table, 7)
    call_on(table, "cups")
    assert may_haggle(table)


@pytest.mark.parametrize("haggled_before_reopening", [True, False])
def test_a_haggle_joins_the_session_that_is_reopened(make_table, haggled_before_reopening):
    table = stock(make_table)
    end(table)
    call_on(table, "Ring")
    if haggled_before_reopening:
        haggle(table, 3, 4)
    post(table.warden, "session-reopen", 0)
    if not haggled_before_reopening:
        haggle(table, 3, 4)
    leave(table)
    call_on(table, "cups")
    assert not may_haggle(table)
    end(table)
    call_on(table, "cups")
    assert may_haggle(table)


def test_someone_marked_absent_starts_unticked_until_the_session_ends(make_table):
    table = make_table("bx")
    table.warden.do("add_treasure", lines="Ring, 100 gp")

    def sharers():
        forms = [table.warden.panels()["hoard"], *map(table.warden.dialog, ("award", "split"))]
        return [ticked(form) for form in forms]

    mark(table, absent=[table.bob])
    assert sharers() == [[table.alice.id]] * 3
    end(table)
    assert sharers() == [[table.alice.id, table.bob.id]] * 3
    post(table.warden, "session-reopen", 0)
    assert sharers() == [[table.alice.id]] * 3


def test_someone_who_was_off_stage_at_a_save_shares_xp_once_they_are_back(make_table):
    table = make_table("bx")
    table.warden.do("on_stage", who=table.bob.id)
    mark(table, absent=[table.bob])
    table.warden.do("on_stage", who=table.bob.id, on=True)
    assert table.bob.id in ticked(table.warden.dialog("award"))
    assert "was away" not in end(table).text


def test_xp_that_is_held_over_is_for_those_who_were_there(make_table):
    table = make_table("bx")
    table.put(PendingXp(id="stake", name="3 goblins", amount=15))
    mark(table, absent=[table.bob])
    end(table)
    end(table, 1)
    assert ticked(table.warden.panels()["party-due"]) == [table.alice.id]
