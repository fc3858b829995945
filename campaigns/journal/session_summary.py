"""Who played, under which rules, and where things stand."""

from collections.abc import Iterable, Iterator

from campaigns.engine.creatures import Creature, Side
from campaigns.engine.journal_pieces import Plot
from campaigns.journal import pages, sessions
from campaigns.journal.models import Session
from campaigns.journal.plugins import ClosingWords, ShipNames
from campaigns.journal.unfinished import left_open
from campaigns.journal.writing.links import PageIndex
from campaigns.journal.writing.record import Attendee, Road, SessionSummary
from campaigns.models import Campaign
from campaigns.party.rules.clock import clock
from campaigns.party.rules.travel import journey_on, party_place
from campaigns.table import registry
from campaigns.table.plugins import Chapter
from campaigns.table.state import TableState


def of(state: TableState, session: Session) -> SessionSummary:
    """The session's summary: as stored at its end, or as it would be if the session ended now."""
    if session.ended:
        return session.summary
    now, rules = clock(state.board), state.campaign.rules
    journey = journey_on(state.board)
    carried_over = [thing.story for thing in left_open(state) if thing.story]
    return SessionSummary(
        party=tuple(_attendance(state, session)),
        gone=tuple(member.id for member in _party(state) if member.retired or member.dead),
        system=state.game_title,
        called=state.system.party_word,
        house_rules={
            setting.title: setting.choices.get(rules[setting], rules[setting]).rstrip(".")
            for chapter in registry.for_game(Chapter, state.system.key)
            for setting in chapter.settings
            if rules[setting] != setting.default
        },
        place=place_path(state.campaign, party_place(state.board)),
        road=Road(journey.origin, journey.name, journey.days) if journey else None,
        date=now.today if now.calendar or now.day > 1 else "",
        plots=tuple(plot.id for plot in state.board.all(Plot) if not plot.closed),
        words=(*carried_over, *_closing_words(state, in_report=True)),
        reminders=tuple(_closing_words(state, in_report=False)),
        ships=tuple(name for plugin in registry.every(ShipNames) for name in plugin.of(state.board)),
    )


def _closing_words(state: TableState, *, in_report: bool) -> Iterator[str]:
    for plugin in registry.every(ClosingWords):
        if plugin.in_report is in_report:
            yield from plugin.say(state.campaign, state.board)


def keep_only_marks(state: TableState, session: Session) -> None:
    """Cuts a reopened session's summary down to the attendance that the Warden set by hand.

    Everything else then follows the board again.
    """
    seems_present = {member.id: _seems_present(member) for member in _party(state)}
    party = session.summary.party
    marks = (mark for mark in party if mark.waited or mark.present != seems_present.get(mark.id))
    session.summary = SessionSummary(tuple(marks))
    session.save(update_fields=["stored_standing"])


def place_path(campaign: Campaign, name: str) -> tuple[str, ...]:
    return place_paths(campaign, [name])[name] if name else ()


def place_paths(campaign: Campaign, names: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """Each place and those that hold it, from the innermost outwards, as far as the party knows them."""
    known = pages.visible(campaign, secrets=False).defer("believed", "truth").in_bulk()
    by_key = {page.key: page for page in known.values()}
    page_index = PageIndex(page.entry for page in known.values())

    def path(name: str) -> tuple[str, ...]:
        if not (entry := page_index.find(name)):
            return (name,)
        return entry.name, *(outer.name for outer in pages.surroundings(by_key[entry.key], known))

    return {name: path(name) for name in names}


def _party(state: TableState) -> list[Creature]:
    return [
        creature
        for creature in state.board.all(Creature)
        if creature.side is Side.PARTY and not creature.hidden
    ]


def _seems_present(member: Creature) -> bool:
    return member.on_stage or member.retired or member.dead


def _attendance(state: TableState, session: Session) -> Iterator[Attendee]:
    """Who came to the session. Whoever is off stage counts as away, unless the Warden has said otherwise."""
    marks = {attendee.id: attendee for attendee in session.summary.party}
    earlier = sessions.before(session)
    gone_before = earlier.summary.gone if earlier else ()
    for member in _party(state):
        gone = member.retired or member.dead
        if not (gone and member.id in gone_before):
            marked = marks.get(member.id, Attendee(member.id, member.name, present=_seems_present(member)))
            conditions = () if gone else member.conditions
            yield Attendee(
                member.id,
                member.name,
                member.player,
                member.described,
                member.npc,
                marked.present,
                marked.waited,
                conditions,
                _shares_player(state, member),
            )


def _shares_player(state: TableState, member: Creature) -> bool:
    played = (state.played_by(state.viewer(seat)) for seat in state.seats_of(member.id))
    return not member.dead and any(sum(not other.dead for other in own) > 1 for own in played)
