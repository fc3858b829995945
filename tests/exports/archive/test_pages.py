import math

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from campaigns.engine import limits
from campaigns.exports.archive import deleting
from campaigns.exports.archive.packing import pack
from campaigns.models import Campaign
from tests.cast import committing, text_of
from tests.exports.archive.kit import newcomer, row_counts


def upload(data, warden=None, **fields):
    client = Client()
    client.force_login(warden or newcomer())
    sent = {"archive": SimpleUploadedFile("backup.json", data), **fields}
    return text_of(client.post(reverse("restore"), sent, follow=True).content.decode())


def test_a_download_restores_for_another_warden_with_links_of_its_own(table):
    table.settings(name='../"Ünder"\r\nway')
    response = table.warden.get(reverse("download_archive", args=[table.id]))
    assert (
        response["Content-Disposition"]
        == f'attachment; filename="under-way-{table.campaign.uuid.hex[:8]}.json"'
    )
    assert "Restored" in upload(response.content)
    assert len(set(Campaign.objects.values_list("join_token"))) == 2


def test_a_refusal_names_the_cause_and_the_way_on(table, monkeypatch):
    archive = pack(table.campaign)
    table.edit("Alice", stress=9)
    assert "cut short" in upload(archive[:-20])
    assert "tick the box" in upload(archive, table.user)
    assert "(copy)" in upload(archive, table.user, copy="on")
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 100)
    assert "An archive can be at most" in upload(archive)


def test_deleting_needs_a_confirmation_and_takes_all_of_one_campaign(make_table, monkeypatch):
    monkeypatch.setattr(deleting, "SECONDS_AT_ONCE", math.inf)
    make_table(demo="mothership")
    others = row_counts()
    table = make_table(demo="folk")
    address = reverse("delete_campaign", args=[table.id])
    assert "Tick the box" in table.warden.client.post(address).content.decode()
    assert row_counts() != others
    with committing():
        table.warden.client.post(address, {"sure": "on"})
    assert row_counts() == others
    for person in (table.warden, table.alice, table.screen):
        assert (person.pushes()[-1], person.get().status_code) == ("dismissed", 404)
