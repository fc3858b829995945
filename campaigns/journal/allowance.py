"""How much one player may add to the journal. It is counted by session, and only the Warden begins one."""

from campaigns.engine import limits
from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.journal.models import Note
from campaigns.journal.writing import density, passages
from campaigns.journal.writing.links import fold, links_in

_ADVICE = "Delete some of yours, or ask the Warden to end the session."


def check_note(note: Note, text: str, viewer: Viewer) -> None:
    """Refuses to give a player's note this text, if that adds to more than they may have."""
    if viewer.is_warden:
        return
    others = _others(note, viewer, "text")
    if note.pk is None and len(others) >= limits.PLAYERS_NOTES:
        raise Refused(f"A player can write {limits.PLAYERS_NOTES:,} notes a session. {_ADVICE}", "text")
    if len(text) > len(note.text) and sum(map(len, others)) + len(text) > limits.REPORT:
        raise Refused(f"A player can write {limits.REPORT:,} characters a session. {_ADVICE}", "text")
    together = "\n\n".join(others)
    density.check(f"{together}\n\n{text}", "A player's notes of one session", f"{together}\n\n{note.text}")


def check_pages(note: Note, viewer: Viewer, names: set[str]) -> None:
    """Refuses if a player's note may not make pages of those of these names that it lacked before."""
    new = len(names - {fold(link.name) for link in links_in(passages.public(note.text))})
    if viewer.is_warden or not new:
        return
    made = " ".join([note.introduced, *_others(note, viewer, "introduced")]).split()
    if len(made) + new > limits.PLAYERS_PAGES:
        raise Refused(
            f"A player's notes can make {limits.PLAYERS_PAGES} pages a session. Leave out the [[ ]].", "text"
        )
    # A page can outlive the note that made it.
    if note.session.campaign.pages.count() + new > limits.PAGES:
        raise Refused(f"Past {limits.PAGES:,} pages, only the Warden adds more. Leave out the [[ ]].", "text")


def _others(note: Note, viewer: Viewer, column: str) -> list[str]:
    own = note.session.notes.filter(author__in=viewer.characters).exclude(key=note.key)
    return list(own.order_by().values_list(column, flat=True))
