"""Long work is done a few rows at a time, unseen, and leaves nothing behind if it stops."""

import json
import tracemalloc
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.engine.refusal import Refused
from campaigns.exports.archive import deleting, restoring, scanning, storing, uploads
from campaigns.exports.archive.packing import pack
from campaigns.exports.models import Upload, UploadPart
from campaigns.models import Campaign
from campaigns.table import jobs
from campaigns.table.models import Table
from tests.cast import committing, text_of
from tests.exports.archive.kit import SAMPLES, newcomer, restored, row_counts, rows_in

ARCHIVE = SAMPLES[-1].read_bytes()
HEADING = b'{"format":"facedown-campaign","version":3,'
PART = len(ARCHIVE) // 3 + 1


class Killed(BaseException):
    pass


def later(monkeypatch, wait):
    then = timezone.now() + wait + timedelta(seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: then)


def sweep_all():
    while (due := deleting.sweep()) and due <= timezone.now():
        pass


@pytest.mark.parametrize("read_bytes", [1, 7, 500])
def test_the_rows_are_the_same_wherever_the_file_is_cut_into_blocks(monkeypatch, read_bytes):
    archive = json.loads(ARCHIVE)
    archive["log"][0]["text"] = 'A "}]" and a \\, then \\" [{ 🎲 \\'
    data = json.dumps(archive, indent=1, sort_keys=True).encode()
    whole = rows_in(data)
    monkeypatch.setattr(scanning, "_READ_BYTES", read_bytes)
    monkeypatch.setattr(scanning, "STRETCH_ROWS", 2)
    assert rows_in(data) == whole
    assert [line.text for line in whole["log"]] == [line["text"] for line in archive["log"]]
    archive["log"][5]["text"] = 3
    with pytest.raises(Refused, match=r"`log\[5\].text`"):
        rows_in(json.dumps(archive).encode())


def test_a_campaign_saved_a_row_at_a_time_is_the_same(table, monkeypatch):
    monkeypatch.setattr(scanning, "STRETCH_ROWS", 1)
    monkeypatch.setattr("campaigns.exports.archive.contents._PIECES_AT_ONCE", 2)
    archive = pack(table.campaign)
    assert pack(restored(archive)) == archive


@pytest.mark.parametrize(
    ("start", "repeated", "end", "cause"),
    [
        (b'"log":[', b"{},", b"{}]}", "Missing required field"),
        (b'"log":[{"data":[', b"0,", b"0]}]}", "over 16 MB"),
        (b'"log":[{"text":"', b"a", b'"}]}', "over 16 MB"),
        (b'"log":', b"[", b"}", "nested"),
        (b"", b'"log":[],', b'"log":[]}', "twice"),
        (b'"log":[', b"{},", b"{},", "cut short"),
    ],
)
def test_a_vast_file_is_refused_in_less_memory_than_its_size(tmp_path, start, repeated, end, cause):
    (path := tmp_path / "vast.json").write_bytes(HEADING + start + repeated * (2**26 // len(repeated)) + end)
    tracemalloc.start()
    try:
        with path.open("rb") as file, pytest.raises(Refused, match=cause), restoring.checked(file):
            pass
        assert tracemalloc.get_traced_memory()[1] < 2**26
    finally:
        tracemalloc.stop()


def test_a_row_of_too_many_values_is_refused():
    with pytest.raises(Refused, match="1,000,000 values"):
        rows_in(HEADING + b'"log":[{"data":{"a":[' + b"0," * scanning.ROW_VALUES + b"0]}}]}")


def statuses(client, campaign):
    paths = [
        reverse("console", args=[campaign.id]),
        reverse("download_archive", args=[campaign.id]),
        reverse("join", args=[campaign.join_token]),
        reverse("screen", args=[campaign.screen_token]),
    ]
    return {client.get(path).status_code for path in paths}


def test_a_restore_that_is_killed_is_never_seen_and_is_swept_when_its_time_is_up(db, monkeypatch):
    def kill(campaign):
        raise Killed

    (client := Client()).force_login(warden := newcomer())
    before = row_counts()
    monkeypatch.setattr(restoring, "try_at_table", kill)
    monkeypatch.setattr(deleting, "abandon", lambda campaign_id: None)
    with pytest.raises(Killed):
        restored(ARCHIVE, warden)
    half = Campaign.whole_or_not.get()
    sweep_all()
    assert half.lines.exists()
    assert statuses(client, half) == {404}
    assert half.id not in client.get("/").content.decode()
    later(monkeypatch, storing.PATIENCE)
    sweep_all()
    assert row_counts() == before
    with pytest.raises(Refused, match="interrupted"), storing.still_restoring(half):
        pass


def test_of_two_restores_at_once_the_second_finds_the_first(db, monkeypatch):
    warden, try_at_table = newcomer(), restoring.try_at_table

    def overtaken(campaign):
        monkeypatch.setattr(restoring, "try_at_table", try_at_table)
        restored(ARCHIVE, warden)

    monkeypatch.setattr(restoring, "try_at_table", overtaken)
    assert not restoring.restore(ARCHIVE, warden).new
    assert Campaign.whole_or_not.count() == 1


def test_a_deleted_campaign_is_gone_for_everyone_before_its_rows_are(make_table, monkeypatch):
    make_table()
    others = row_counts()
    table = make_table(demo="mothership")
    monkeypatch.setattr(deleting, "SECONDS_AT_ONCE", 0)
    with committing():
        deleting.delete_campaign(table.id)
    assert table.campaign.lines.exists()
    assert statuses(table.warden.client, table.campaign) == {404}
    assert table.alice.get().status_code == 404
    assert not Table.objects.filter(pk=table.id).exists()
    for person in (table.warden, table.alice):
        assert table.id not in person.client.get("/").content.decode()
    sweep_all()
    assert row_counts() == others


class Page:
    """What the restore page's script sends."""

    def __init__(self, warden=None, key="a", data=ARCHIVE):
        self.client, self.warden, self.data = Client(), warden or newcomer(), data
        self.client.force_login(self.warden)
        self.path = f"{reverse('restore_in_parts')}?key={key}"

    def send(self, *numbers, **fields):
        for offset in (number * PART for number in numbers):
            part = SimpleUploadedFile("blob", self.data[offset : offset + PART])
            sent = {"size": len(self.data), "offset": offset, "part": part, **fields}
            answer = self.client.post(self.path, sent).json()
        return answer

    def ask(self):
        return self.client.get(self.path).json()


@pytest.fixture
def page(db, monkeypatch):
    monkeypatch.setattr(uploads, "PART_BYTES", PART)
    monkeypatch.setattr(uploads, "SECONDS_BETWEEN_REPORTS", 0)
    return Page()


def test_parts_sent_twice_or_too_early_are_restored_once_and_in_order(page):
    assert page.send(0, 0, 2)["received"] == PART
    assert page.send(1, 2, 2)["stage"] == "waiting"
    assert Page().ask()["stage"] == "refused"  # another Warden, with the same key
    assert "Another archive" in Page(page.warden, "b").send(0)["message"]
    uploads.restore_next()
    answer = page.ask()
    assert (answer["stage"], answer["percent"] > uploads.CHECKING_PERCENT) == ("done", True)
    assert "Restored" in text_of(page.client.get("/").content.decode())
    assert rows_in(pack(Campaign.objects.get())) == rows_in(ARCHIVE)
    assert not UploadPart.objects.exists()


def test_an_upload_is_refused_with_its_cause(page, settings):
    assert "at most 500 MB" in page.send(0, size=2**40)["message"]
    assert "wrong length" in page.send(0, size=5)["message"]
    page.data = ARCHIVE[:-20]
    page.send(0, 1, 2)
    uploads.restore_next()
    assert "cut short" in page.ask()["message"]
    settings.OPEN_SIGNUPS, settings.QUOTA_MB, settings.QUOTA_CAMPAIGNS = True, 1, 1
    assert "can store 1 MB" in Page().send(0, size=2**22)["message"]
    restored(ARCHIVE, guest := newcomer())
    with pytest.raises(Refused, match="can keep 1"):
        restored(SAMPLES[0].read_bytes(), guest)


@pytest.mark.parametrize("ending", ["cancelled", "forgotten", "cancelled while saving", "server stopped"])
def test_an_upload_that_is_given_up_leaves_nothing(page, monkeypatch, ending):
    def cancel():
        page.client.post(page.path, {"cancel": "on"})

    before, store = row_counts(), storing.store
    page.send(0, 1)
    if ending == "cancelled":
        cancel()
    elif ending != "forgotten":
        stop = jobs.stopping.set if ending == "server stopped" else cancel
        monkeypatch.setattr(storing, "store", lambda *given: (stop(), store(*given)))
        page.send(2)
        try:
            uploads.restore_next()
        finally:
            jobs.stopping.clear()
        assert "interrupted" in page.ask()["message"]
    if ending != "cancelled":
        assert Upload.objects.exists()
        later(monkeypatch, uploads.KEPT_FOR)
    uploads.restore_next()
    assert row_counts() == before
