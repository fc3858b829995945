"""Turns a user's file into the two WebP pictures that are stored.

Import this only where it is used, so that a server which is given no picture never loads Pillow.
"""

import warnings
from dataclasses import dataclass
from io import BytesIO
from typing import IO

from PIL import ExifTags, Image

from campaigns.engine.refusal import Refused
from campaigns.pictures import limits

_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


@dataclass(frozen=True)
class Encoded:
    width: int
    height: int
    full: bytes
    small: bytes


def encode(file: IO[bytes]) -> Encoded:
    try:
        with warnings.catch_warnings(action="ignore"):
            source = Image.open(file, formats=("JPEG", "PNG", "WEBP", "GIF"))
        if source.width * source.height > 25_000_000:
            raise Refused("That picture has too many pixels.")
        turn = _UPRIGHT.get(source.getexif().get(ExifTags.Base.Orientation, 1))
        image = source.convert("RGBA" if source.has_transparency_data else "RGB")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise Refused("That is not a JPEG, PNG, WebP or GIF picture.") from None
    image.thumbnail((limits.SIDE, limits.SIDE))
    image = image if turn is None else image.transpose(turn)
    size, full = image.size, _webp(image)
    image.thumbnail((limits.SMALL_SIDE, limits.SMALL_SIDE))
    return Encoded(*size, full, _webp(image))


def _webp(image: Image.Image) -> bytes:
    image.save(file := BytesIO(), "WEBP")
    return file.getvalue()
