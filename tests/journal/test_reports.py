import json
from datetime import UTC, date, datetime
from xml.etree import ElementTree

from campaigns.journal.models import Note
from campaigns.party.rules.clock import pass_days
from tests.cast import text_of
from tests.journal.kit import (
    address,
    crawl,
    edit_page,
    end,
    page_of,
    post,
    public,
    reads,
    report_of,
    take_notes,
    write,
)

ATOM = "{http://www.w3.org/2005/Atom}"


def fight(table):
    table.start(table.campaign.plans.first().name)
    for _ in range(4):
        table.advance()
    table.undo()
    table.warden.do("end_scene", scene=table.board.scene.id)


def test_sessions_count_from_0_or_from_where_the_warden_says_and_end_once(table):
    end(table, number=12)
    end(table, 12)
    assert [(session.number, bool(session.ended)) for session in table.campaign.sessions.all()] == [
        (12, True),
        (13, False),
    ]
    assert (
        "last session was number 12" in post(table.warden, "session-details", 13, number=3).content.decode()
    )


def test_the_crew_is_introduced_by_class(table):
    table.edit("Alice", calling="Teamster", player="Sam")
    assert "**Alice** (teamster, played by Sam)" in end(table).text


def test_a_session_is_dated_by_the_tables_evening(table):
    take_notes(table.warden, "late")
    table.campaign.lines.all().delete()
    Note.objects.update(at=datetime(2025, 3, 2, 3, tzinfo=UTC))
    assert end(table, minutes_west=480).session.played_on == date(2025, 3, 1)


def test_the_draft_tells_of_absences_and_leaves_out_what_was_undone(table):
    for days in (2, 7):
        table.change(lambda state, days=days: state.step("Time", pass_days(state.board, days)))
    table.undo()
    text = end(table, **{f"waited-{table.bob.id}": "in cryosleep"}).text
    assert "was away, and waited in cryosleep." in text
    assert text.endswith("Two days passed.\n\n## Where things stand\n\nIt is now day 3.")
    assert "7 days" not in text
    assert "days" not in end(table, 1).text


def test_reopening_takes_in_what_has_happened_since(table):
    end(table)
    write(table, text="My own words.")
    take_notes(table.warden, "one more thing")
    post(table.warden, "session-reopen", 0)
    text = end(table).text
    assert "My own words." in text
    assert "One more thing." in text


def test_the_editor_offers_a_redraft_that_keeps_edits(table):
    take_notes(table.warden, "the lift fell")
    write(table, text=end(table).text.replace("The lift fell.", "The lift fell nine floors."))
    assert "record has changed" not in reads(table.warden, "report-edit", 0)
    post(table.warden, "session", 0, text="nobody screamed")
    assert "record has changed" in reads(table.warden, "report-edit", 0)
    write(table, "redraft")
    assert "The lift fell nine floors.\n\nNobody screamed." in report_of(table).text


def test_two_tabs_do_not_overwrite_each_other(table):
    opened = end(table).version
    assert write(table, route="report-autosave", version=opened, text="First tab").status_code == 200
    for route in ("report-autosave", "report-edit"):
        refused = write(table, "publish", route=route, version=opened, text="Second tab")
        assert refused.status_code == 409
        assert "First tab" in refused.content.decode()
    assert "Second tab" in refused.content.decode()
    assert (report_of(table).text, report_of(table).published) == ("First tab", None)
    write(table, "overwrite", version=opened, text="Second tab")
    assert report_of(table).text == "Second tab"


def test_a_report_past_the_limit_is_refused_and_line_ends_count_once(table):
    end(table)
    assert "200,000" in write(table, route="report-autosave", text="x" * 200_001).text
    assert write(table, text=("x" * 999 + "\r\n") * 200).status_code == 302


def test_readers_have_only_what_was_published(table):
    end(table)
    page = public(table, "public-report", 0)
    assert (
        table.stranger.get(page).status_code
        == table.alice.get(address(table, "report", 0)).status_code
        == 404
    )
    write(table, "publish", text="Finished.")
    write(table, route="report-autosave", text="Half a thou")
    assert "Finished." in table.stranger.get(page).content.decode()
    assert "Half" not in reads(table.alice, "report", 0) + reads(table.alice, "journal", query="?q=thou")
    write(table, "withdraw")
    assert table.stranger.get(page).status_code == 404


def test_a_replaced_link_shows_nothing_more(table):
    old = public(table)
    post(table.warden, "reports-link")
    table.campaign.refresh_from_db()
    assert [table.stranger.get(path).status_code for path in (old, public(table))] == [404, 200]


def test_a_fight_links_to_its_log_unless_the_warden_cuts_it(table):
    fight(table)
    assert "[Blow by blow](log:" in end(table).text
    write(table, "publish")
    log = next(path for path in crawl(table.stranger, public(table)) if "/log/" in path)
    assert "Undone" not in table.stranger.get(log).text
    write(table, "publish", text="Nothing happened.")
    assert table.stranger.get(log).status_code == 404


def test_a_blog_is_given_no_link_that_works_only_on_the_lan(table):
    fight(table)
    end(table)
    write(table, "publish")
    for host, reach in {
        "table.example.org": "for anyone",
        **dict.fromkeys(("192.168.1.5:8000", "den.local", "den:8000"), "on this network only"),
    }.items():
        linked = reach == "for anyone"
        assert reach in table.warden.client.get(address(table, "report", 0), HTTP_HOST=host).text
        file = table.warden.client.get(address(table, "report-file", 0, "md"), HTTP_HOST=host)
        assert ("Blow by blow" in file.text, host in file.text) == (linked, linked)


def test_the_feed_and_the_blog_files_hold_users_text_as_text(table):
    title = 'A "quote": <b>\x08'
    end(table, played_on="2025-03-01")
    write(table, "publish", title=title, warning="The *Haul*", text="Hello <script>\x0c")
    entry = ElementTree.fromstring(table.stranger.get(public(table, "public-feed")).content).find(
        f"{ATOM}entry"
    )
    assert entry.findtext(f"{ATOM}title") == 'Session 0: A "quote": <b>'
    assert text_of(entry.findtext(f"{ATOM}summary")) == "Spoilers ahead for The *Haul*. Hello <script>"
    file = table.warden.get(address(table, "report-file", 0, "md"))
    _, front, body = file.content.decode().split("---\n")
    assert json.loads(front.splitlines()[0].removeprefix("title: ")) == f"Session 0: {title}"
    assert "date: 2025-03-01" in front
    assert body == "\n**Spoilers ahead for The \\*Haul\\*.**\n\nHello &lt;script>\n"
    assert file["Content-Disposition"] == 'attachment; filename="2025-03-01-session-0-a-quote-b.md"'


def test_each_kind_of_secret_is_absent_outside_its_audience(table):
    warden = table.warden
    take_notes(
        warden, "! ZqxjvNote", "! thread: ZqxjvThread", "open :::warden [[ZqxjvPassage]] :::", "thread: Box"
    )
    take_notes(warden, "! ? ZqxjvClue [[Box]]", "! [[place:ZqxjvPlace]]", "@ Galley")
    take_notes(table.bob, "! ZqxjvWhisper")
    edit_page(table, page_of(table, "Galley"), truth="ZqxjvTruth", within=page_of(table, "ZqxjvPlace").key)
    edit_page(table, page_of(table, "Box"), believed="Brass\n:::warden\nZqxjvAside\n:::")
    fight(table)
    write(table, "publish", text=end(table).text + "\n\n:::warden\nZqxjvReport\n:::")
    end(table, 1)
    write(table, number=1, title="ZqxjvTitle", text="ZqxjvDraft")
    starts = [
        address(table, "journal"),
        address(table, "journal-names"),
        address(table, "journal") + "?q=zqxjv",
    ]
    wardens = "".join(crawl(warden.client, *starts).values())
    markers = "Note Thread Passage Clue Place Whisper Truth Aside Report Title Draft"
    assert [marker for marker in markers.split() if f"Zqxjv{marker}" not in wardens] == []
    outside = crawl(table.alice.client, *starts) | crawl(table.stranger, public(table))
    outside |= {ending: warden.page(address(table, "report-file", 0, ending)) for ending in ("md", "html")}
    outside |= dict(enumerate(table.everything_for(table.alice) + table.everything_for(table.screen)))
    assert [path for path, page in outside.items() if "Zqxjv" in page] == []
    assert "Nothing holds" in outside[starts[2]]
