import pytest
from django.urls import reverse

from campaigns.accounts import quotas
from campaigns.engine.refusal import Refused
from campaigns.journal.models import Note
from campaigns.pictures import library
from tests.pictures.files import plain


@pytest.fixture
def tables(make_table, settings):
    """The server's own Warden's, and that of one who signed up."""
    made = make_table(), make_table()
    settings.OPEN_SIGNUPS, settings.QUOTA_CAMPAIGNS, settings.QUOTA_MB = True, 2, 1
    return made


def found(table):
    form = {"name": "Another", "system": "mothership"}
    return table.warden.client.post(reverse("home"), form, follow=True).text


def test_only_those_who_signed_up_have_a_quota_of_campaigns(tables, settings):
    own, guest = tables
    assert ["can keep 2 campaigns" in found(table) for table in (own, own, guest, guest)] == [0, 0, 0, 1]
    assert "can keep 2 campaigns" in guest.warden.client.post(reverse("demo"), follow=True).text
    settings.OPEN_SIGNUPS = False
    found(guest)
    assert guest.user.campaigns.count() == 3


def test_a_full_account_takes_no_pictures_or_campaigns_but_plays_on(tables):
    own, guest = tables
    library.add(guest.campaign, plain(), "Fits")
    guest.alice.do("note", text="Short")
    before = [quotas.stored_bytes(table.user.pk) for table in tables]
    Note.objects.update(text="Short" + "n" * 2**20)
    assert [quotas.stored_bytes(table.user.pk) for table in tables] == [before[0], before[1] + 2**20]
    with pytest.raises(Refused, match=r"can store 1 MB, and you have 1\.0 MB"):
        library.add(guest.campaign, plain("blue"), "Does not")
    assert "can store 1 MB" in found(guest)
    guest.alice.do("roll", dice="1d6")
    library.add(own.campaign, plain(), "Fits")
