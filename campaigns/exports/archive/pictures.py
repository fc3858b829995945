"""What an archive holds of the pictures."""

from campaigns.exports.archive.sections import Section

SECTIONS: tuple[Section, ...] = ()
