"""What an archive holds of the pictures."""

from campaigns.exports.archive.sections import Section
from campaigns.pictures.models import Passage, Picture

SECTIONS = (
    Section(name="pictures", model=Picture, includes="key name caption width height created small full"),
    Section(name="passages", model=Passage, includes="key name caption text created"),
)
