"""How much a campaign may hold. docs/pictures.md states the same numbers."""

PICTURES = 200
# An archive writes pictures a third larger, and must leave room for the rest within `ARCHIVE_BYTES`.
CAMPAIGN_BYTES = 60 * 2**20
PASSAGES = 200
PASSAGE_LENGTH = 4_000
CAPTION_LENGTH = 200

# What is stored of one picture. The limit is on its area, so that a long scroll stays wide enough to read.
PIXELS = 5_000_000
SIDE = 8_000
SMALL_SIDE = 400
BYTES = 2 * 2**20
SMALL_BYTES = 512 * 2**10

# What is read, by how much memory each kind takes to decode. A plain JPEG is scaled down as it is read.
MEGAPIXELS = {"JPEG": 52, "progressive JPEG": 25, "PNG": 25, "GIF": 25, "WebP": 13}
SOURCE_SIDE = 30_000
