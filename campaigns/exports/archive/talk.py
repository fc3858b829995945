"""What an archive holds of the table's talk and whispers."""

from campaigns.exports.archive.sections import Section
from campaigns.talk.models import Message

SECTIONS = (
    Section(
        name="talk",
        model=Message,
        most=1_000_000,
        includes="key author author_name text characters unread_by taken_back_by notes at",
    ),
)
