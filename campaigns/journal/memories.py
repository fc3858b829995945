"""A line that a player remembers of a session, which goes into its report if the Warden accepts it."""

import re
from hashlib import sha256

from django.db.models import QuerySet

from campaigns.engine import limits
from campaigns.engine.creatures import Creature
from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.journal import reports
from campaigns.journal.models import Memory, Report, Session
from campaigns.journal.writing import placing
from campaigns.journal.writing.markup import literal
from campaigns.journal.writing.note_syntax import clean_text
from campaigns.table.state import TableState


def own(session: Session, viewer: Viewer) -> QuerySet[Memory]:
    return session.memories.filter(author__in=viewer.characters)


def authors(state: TableState) -> set[str]:
    """The characters with a memory that the other players have not been given."""
    every = Memory.objects.filter(session__campaign=state.campaign)
    given = every.filter(status=Memory.Status.ACCEPTED, session__report__published__isnull=False)
    return set(every.exclude(pk__in=given).values_list("author", flat=True))


def add(state: TableState, viewer: Viewer, session: Session, typed: str) -> None:
    text, written = _clean(typed), own(session, viewer)
    if written.filter(text=text).exists():  # a second tap
        return
    if written.count() >= limits.MEMORIES:
        raise Refused(f"A player can add {limits.MEMORIES} memories to a session.", "text")
    writer = next(iter(state.played_by(viewer)), None) or state.board.get(viewer.characters[0], Creature)
    session.memories.create(author=writer.id, author_name=writer.name, text=text)


def change(viewer: Viewer, session: Session, key: str, typed: str) -> None:
    memory = own(session, viewer).filter(key=key).first()
    if not memory or memory.status != Memory.Status.WAITING:
        raise Refused("That memory is no longer waiting, so it was not changed.", "text")
    memory.text = _clean(typed)
    memory.save(update_fields=["text"])


def withdraw(viewer: Viewer, session: Session, key: str) -> None:
    found = own(session, viewer).filter(key=key)
    if found.filter(status=Memory.Status.ACCEPTED).exists():
        raise Refused("The Warden has accepted that memory. Ask them to take it out.")
    found.delete()


def _clean(typed: str) -> str:
    if not (text := clean_text(" ".join(typed.split()), limits.MEMORY, "A memory").strip()):
        raise Refused("Write what you remember first.", "text")
    return text


def paragraph(memory: Memory) -> str:
    """The memory as the report has it."""
    return f"> **{_plain(memory.author_name)} remembers:** {_plain(memory.text)}"


def _plain(words: str) -> str:
    """The words with no colon left that could open a passage, or name a picture or a scene's log."""
    return re.sub(r"(?<!\\):(?=\S)", r"\\:", literal(words.replace("：", ":")))


def reference(memory: Memory) -> str:
    """Names the memory in the editor, with its words, so that what is accepted is what was read."""
    return f"{memory.key} {sha256(memory.text.encode()).hexdigest()[:12]}"


def _referred_to(report: Report, given: str) -> Memory:
    if not (memory := report.session.memories.filter(key=given.partition(" ")[0]).first()):
        raise Refused("That memory has been withdrawn.")
    if given != reference(memory):
        raise Refused(f"{memory.author_name} has just changed that memory. Read it again.")
    return memory


def accept(report: Report, given: str) -> str:
    """Puts it in the working copy, and returns a notice."""
    memory = _referred_to(report, given)
    if memory.status != Memory.Status.ACCEPTED and paragraph(memory) not in report.text:
        at = placing.Places(report.text, report.parts).beside(memory.text)
        reports.replace_text(report, placing.put_in(report.text, at, paragraph(memory)))
    memory.status = Memory.Status.ACCEPTED
    memory.save(update_fields=["status"])
    return f"{memory.author_name}'s memory is in the report. Readers get it when you publish."


def decline(report: Report, given: str) -> str:
    """Leaves it out, or takes it out again if it stands word for word. Returns a notice."""
    memory = _referred_to(report, given)
    was_in, text = memory.status == Memory.Status.ACCEPTED, placing.take_out(report.text, paragraph(memory))
    memory.status = Memory.Status.DECLINED
    memory.save(update_fields=["status"])
    if text != report.text:
        reports.replace_text(report, text)
        readers = " Readers keep it until you publish." if paragraph(memory) in report.edition_text else ""
        return f"Taken out.{readers}"
    return "Declined. You had changed it in the text, so cut what is left by hand." if was_in else "Declined."
