"""A campaign on its first evening, and the same table after ten years of weekly play."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from campaigns.engine.creatures import characters
from campaigns.engine.journal_pieces import Ref
from campaigns.engine.pieces import Piece
from campaigns.games.mothership.spacers import Spacer
from campaigns.journal import digest, sessions
from campaigns.journal.models import Note, Page, Report, Session
from campaigns.journal.writing.links import Kind
from campaigns.journal.writing.note_syntax import Sort
from campaigns.models import Campaign
from campaigns.pictures.models import Picture
from campaigns.table.changing import changing
from campaigns.table.records import WARDEN_KEY
from campaigns.talk import digest as talk_digest
from campaigns.talk.models import Message
from config.bench import seeding
from config.bench.tables import TableKeys
from ships.rules.ship import Ship
from trade.rules.merchants import Merchant
from trade.rules.purses import Purse
from trade.rules.treasure import PARTY, StackNumbering, Treasure

EVENTS = 100_000
HOARD, MERCHANTS, SHIPS, NOTES = 500, 100, 50, 10_000
SESSIONS, PAGES, MESSAGES, PICTURES = 500, 2_000, 20_000, 200
DEAD, RETIRED, CACHES = 5, 55, 20  # the fallen who are still on the roster, those who have left it, places
FIRST_HOARD = 12


def seed(old: bool) -> list[TableKeys]:
    (keys,) = seeding.seed(1, EVENTS if old else 0)
    with transaction.atomic():
        if old:
            add_ten_years(keys.campaign)
        add_first_evening(keys.campaign)
    return [keys]


def add_first_evening(campaign_id: str) -> None:
    """What both campaigns have: a ship, a merchant, some treasure, and tonight's notes and talk."""
    with changing(campaign_id) as state:
        crew = [character.id for character in characters(state.board) if not character.dead]
        holders = [*crew, *[PARTY] * FIRST_HOARD][:FIRST_HOARD]
        state.board = state.board.put(
            Ship(id="ours", name="The Long Night", speed=40, combat=30, fuel=12, crew=tuple(crew)),
            Merchant(id="broker", name="The broker", met=True),
            Purse(id="purse", name="The party's purse", amount=12_000),
            *(_treasure(HOARD - number, holder) for number, holder in enumerate(reversed(holders))),
            StackNumbering(last=HOARD),
        )
        Page.objects.create(campaign=state.campaign, name="The broker", kind=Kind.PERSON)
        session = sessions.current(state.campaign)
        Note.objects.bulk_create(_note(session, "The broker") for _ in range(NOTES // SESSIONS))
        Message.objects.bulk_create(_message(state.campaign, 0, "") for _ in range(MESSAGES // SESSIONS))
        digest.refresh(state.campaign)
        talk_digest.refresh(state.campaign)


def add_ten_years(campaign_id: str) -> None:
    """With the first evening's, it makes the numbers at the top of this file."""
    with changing(campaign_id) as state:
        crew = [character.id for character in characters(state.board)]
        _add_journal(state.campaign, crew)
        caches = [Ref(page.key, page.name) for page in state.campaign.pages.filter(kind=Kind.PLACE)[:CACHES]]
        state.board = state.board.put(*_old_pieces(crew, caches))


def _old_pieces(crew: list[str], caches: list[Ref]) -> list[Piece]:
    pieces: list[Piece] = [
        Spacer(id=f"gone-{number}", name=f"Old hand {number}", dead=True, retired=number >= DEAD)
        for number in range(DEAD + RETIRED)
    ]
    for number in range(1, HOARD - FIRST_HOARD + 1):
        # Each of the crew carries three, and the rest are the party's or left somewhere.
        item = _treasure(number, crew[number % len(crew)] if number <= 3 * len(crew) else PARTY)
        place = caches[number // 2 % len(caches)] if number % 2 and not item.holder else None
        pieces.append(replace(item, secured=True, appraised=True, place=place))
    pieces += [
        Merchant(id=f"merchant-{number}", name=f"Dealer {number}", met=True, place=caches[number % CACHES])
        for number in range(MERCHANTS - 1)
    ]
    return pieces + [
        Ship(id=f"ship-{number}", name=f"Hulk {number}", speed=30, disclosed=("speed",) * (number % 2))
        for number in range(SHIPS - 1)
    ]


def _treasure(number: int, holder: str) -> Treasure:
    id = f"treasure-{number}"
    return Treasure(id=id, origin=id, name=f"Salvaged core {number}", value=250, weight=5, holder=holder)


def _add_journal(campaign: Campaign, crew: list[str]) -> None:
    campaign.sessions.all().delete()
    past = Session.objects.bulk_create(
        Session(campaign=campaign, number=number, ended=timezone.now() - timedelta(weeks=SESSIONS - number))
        for number in range(SESSIONS - 1)
    )
    pages = Page.objects.bulk_create(
        Page(
            campaign=campaign,
            name=f"Page {number}",
            kind=(kind := list(Kind)[number % len(Kind)]),
            secret=number % 7 == 0,
            former_names=f"Old name {number}" if number % 20 == 0 else "",
            believed="What the crew has heard of it. " * 10,
            opened_in=(session := past[number % len(past)]),
            closed_in=session if kind is Kind.THREAD and number < PAGES - 50 else None,
        )
        for number in range(PAGES - 1)
    )
    Note.objects.bulk_create(
        _note(past[number % len(past)], pages[number % len(pages)].name)
        for number in range(NOTES - NOTES // SESSIONS)
    )
    text = "The crew went aboard, and most came back. " * 50
    Report.objects.bulk_create(
        Report(session=session, text=text, edition_text=text, published=session.ended) for session in past
    )
    Message.objects.bulk_create(
        _message(campaign, 1 + number % len(past), "" if number % 5 else crew[number % len(crew)])
        for number in range(MESSAGES - MESSAGES // SESSIONS)
    )
    Picture.objects.bulk_create(
        Picture(campaign=campaign, name="A deck plan", width=800, height=600, small=b"", full=bytes(20_000))
        for _ in range(PICTURES)
    )


def _note(session: Session, page: str) -> Note:
    text = f"We asked [[{page}]] about the signal, and learned little."
    return Note(session=session, text=text, sort=Sort.NOTE, at=session.ended or timezone.now())


def _message(campaign: Campaign, weeks_ago: int, whispered_to: str) -> Message:
    return Message(
        campaign=campaign,
        author=WARDEN_KEY,
        author_name="The Warden",
        text="Something moves behind the bulkhead.",
        characters=whispered_to,
        at=timezone.now() - timedelta(weeks=weeks_ago),
    )
