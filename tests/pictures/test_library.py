"""Adding pictures and passages, within the limits, and carrying them in an archive."""

import base64
import json
import subprocess
import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.engine import limits as shared_limits
from campaigns.engine.refusal import Refused
from campaigns.exports.archive.packing import pack
from campaigns.exports.archive.sizing import rough_size
from campaigns.pictures import library, limits, showings
from campaigns.table.state import TableState
from tests.exports.archive.kit import restored
from tests.pictures.files import noise, plain, saved


def upload(table, data, name="plan.png"):
    file = SimpleUploadedFile(name, data)
    return table.warden.client.post(reverse("add_picture", args=[table.id]), {"picture": file}).json()


def test_a_file_is_read_by_its_content_named_after_itself_and_added_once(table):
    added = upload(table, plain(format="GIF"), "Deck\u202e  2.jpg")
    assert added["name"] == "Deck 2"
    assert upload(table, plain(format="GIF"), "again.gif") == added
    assert upload(table, plain("blue"))["key"] != added["key"]
    assert "PDF" in upload(table, b"%PDF-1.4")["refusal"]


@pytest.mark.parametrize(
    ("limit", "value", "words"), [("PICTURES", 1, "up to 1 pictures"), ("CAMPAIGN_BYTES", 0, "up to 0 MB")]
)
def test_a_full_campaign_refuses_another_picture(table, monkeypatch, limit, value, words):
    monkeypatch.setattr(limits, limit, value)
    assert words in upload(table, plain())["refusal"]
    assert table.campaign.pictures.count() == 1


def test_a_passage_that_is_refused_keeps_what_was_typed(table, monkeypatch):
    path = reverse("pictures", args=[table.id])
    assert table.warden.client.post(path, {"text": "Dear Bob,\r\nrun."}).status_code == 302
    assert table.campaign.passages.get(name="Dear Bob, run.").text == "Dear Bob,\nrun."
    monkeypatch.setattr(limits, "PASSAGES", 2)
    page = table.warden.client.post(path, {"text": "One too many"}).text
    assert "up to 2 passages" in page and "One too many" in page


def test_lists_do_not_load_the_bytes(table):
    with CaptureQueriesContext(connection) as queries:
        table.warden.do("show_item", item="demo2", to="everyone")
        assert "Warehouse plan" in table.warden.dialog("show")
        table.warden.page(reverse("edit_picture", args=[table.id, "demo2"]))
    assert [query for query in queries if '"full"' in query["sql"]] == []


def test_a_server_starts_without_pillow():
    script = "import sys, django; django.setup(); import config.urls; sys.exit('PIL' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_pictures_and_who_has_seen_them_survive_an_archive(table):
    key = library.add(table.campaign, saved(noise((50, 50), "RGBA")), "Secret").key
    table.warden.do("show_item", item="demo1", to="everyone")
    table.warden.do("show_item", item=key, to="some", who=table.alice.id)
    archive = pack(table.campaign)
    copy = restored(archive)
    assert pack(copy) == archive
    assert copy.pictures.get(key=key).full == table.campaign.pictures.get(key=key).full
    up = showings.on_the_screens(TableState(copy.id))
    assert [(showing.key, showing.characters) for showing in up] == [("demo1", ()), (key, (table.alice.id,))]


SOUND = saved(noise((40, 40)), "WEBP")


def emptied(data):
    return data[:20] + bytes(len(data) - 20)


@pytest.mark.parametrize("column", ["full", "small"])
@pytest.mark.parametrize(
    "forge",
    [
        lambda: b"<script>a()</script>",
        lambda: plain(size=(40, 40)),
        lambda: SOUND[:-20],
        lambda: SOUND + b"<script>",
        lambda: emptied(SOUND),
        lambda: saved(noise((40, 40)), "WEBP", xmp=b"my home"),
        lambda: saved(noise((40, 40)), "WEBP", save_all=True, append_images=[noise((40, 40)).rotate(90)]),
        lambda: plain(size=(500, 40), format="WEBP"),
    ],
)
def test_an_archive_whose_picture_is_anything_else_is_refused(table, column, forge):
    archive = json.loads(pack(table.campaign))
    sound = base64.b64encode(SOUND).decode()
    archive["pictures"][0] |= {"width": 40, "height": 40, "full": sound, "small": sound}
    assert restored(archive)
    archive["pictures"][0][column] = base64.b64encode(forge()).decode()
    with pytest.raises(Refused, match=r"`pictures\[0\]` is not a picture"):
        restored(archive)


@pytest.mark.parametrize(
    "limit", ["PICTURES", "CAMPAIGN_BYTES", "BYTES", "PIXELS", "PASSAGES", "PASSAGE_LENGTH"]
)
def test_an_archive_past_a_limit_is_refused(table, monkeypatch, limit):
    archive = pack(table.campaign)
    monkeypatch.setattr(limits, limit, 0)
    with pytest.raises(Refused, match="damaged"):
        restored(archive)


def test_the_archive_page_says_when_it_would_be_too_large_to_restore(table, monkeypatch):
    library.add(table.campaign, saved(noise((800, 800))), "Static")
    size, path = len(pack(table.campaign)), reverse("archive", args=[table.id])
    assert rough_size(table.campaign) == pytest.approx(size, rel=0.05)
    assert "can be restored" not in table.warden.page(path)
    monkeypatch.setattr(shared_limits, "ARCHIVE_BYTES", size - 1)
    assert "can be restored" in table.warden.page(path)
