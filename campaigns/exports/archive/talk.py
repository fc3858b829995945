"""What an archive holds of the table's talk and whispers."""

from django.db import models

from campaigns.exports.archive.sections import Section

SECTIONS: tuple[Section, ...] = ()
LEFT_OUT: dict[type[models.Model], str] = {}
