"""Looking up a few names gives what the index of every page would."""

from importlib import import_module

import pytest
from django.apps import apps

from campaigns.journal import digest, pages, sessions
from campaigns.journal.models import Note, Page
from campaigns.journal.page_lookup import PageLookup

LONG = "ﷺ" * 10  # which folds to more characters than a name may have
PAGES = [
    ("The Miller’s Wife", "", False),
    ("Miller's wife", "Hag", True),
    ("Mill", "Old mill\nTower", False),
    ("Tower", "Mill", True),
    (f"{LONG} one", "", False),
    (f"{LONG} two", "", False),
]
NAMES = ["miller's  WIFE", "Hag", "the mill", "old mill", "Tower", f"{LONG} ONE", f"{LONG} three", "Nobody"]


@pytest.fixture
def campaign(make_table):
    campaign = make_table().campaign
    Page.objects.bulk_create(
        Page(campaign=campaign, kind="lore", name=name, former_names=former, secret=secret)
        for name, former, secret in PAGES
    )
    return campaign


@pytest.mark.parametrize("expected", [NAMES, []])
@pytest.mark.parametrize("secrets", [False, True])
def test_a_name_leads_to_the_same_page_either_way(campaign, secrets, expected):
    few, every = (
        PageLookup(campaign, expected).index(secrets=secrets),
        pages.page_index(campaign, secrets=secrets),
    )
    assert list(map(few.find, NAMES)) == list(map(every.find, NAMES))
    assert sum(map(bool, map(few.find, NAMES))) == 5 + secrets


def test_the_upgrade_lets_earlier_pages_be_found(campaign):
    campaign.pages.update(name_key="")
    import_module("campaigns.journal.migrations.0004_name_key").fill(apps, None)
    assert pages.named(campaign, "miller's wife", secrets=False).name == "The Miller’s Wife"


def test_the_wardens_secret_notes_do_not_push_the_public_ones_off_the_phones(campaign):
    session = sessions.current(campaign)
    Note.objects.bulk_create(
        Note(session=session, sort="note", text=f"Note {number}", secret=number >= 5) for number in range(20)
    )
    digest.refresh(campaign)
    assert [note.html.strip() for note in digest.stored(campaign).players_notes] == [
        f"<p>Note {number}</p>" for number in (4, 3, 2)
    ]
