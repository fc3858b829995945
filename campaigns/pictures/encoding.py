"""Turns a user's file into the two WebP pictures that are stored, and checks those from an archive.

Only `library` imports this, at the first picture, so that a server which is given none never loads Pillow.
It runs on that module's one thread, since it sets Pillow's limit for the whole process.
"""

import math
import struct
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from io import BytesIO
from typing import IO

from PIL import ExifTags, Image, ImageCms, ImageStat

from campaigns.engine.refusal import Refused
from campaigns.pictures import formats, limits
from campaigns.pictures.formats import Encoded

Size = tuple[int, int]

_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, IndexError, TypeError, struct.error)
_BAND = 128  # rows
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def encode(file: IO[bytes]) -> Encoded:
    """Of an animation, or of a phone's JPEG that holds several pictures, only the first is kept."""
    kind = formats.format_of(file.read(formats.HEAD_BYTES))
    file.seek(0)
    try:
        image = _read(file, kind)
        while not (full := _within_limit(image)):
            image = image.resize(_times(image.size, 0.75), Image.Resampling.LANCZOS)
        size = image.size
        image.thumbnail((limits.SMALL_SIDE, limits.SMALL_SIDE), Image.Resampling.LANCZOS)
        return Encoded(*size, full, _webp(image, quality=80))
    except Image.DecompressionBombError:
        raise _too_many_pixels(kind) from None
    except MemoryError:
        raise Refused("The server has too little memory for that picture. Add a smaller copy.") from None
    except _DAMAGE:
        raise Refused(f"That {kind} is damaged or cut short. Save or download it again.") from None


def stored_size(data: bytes) -> Size | None:
    """The size of a picture such as `encode` makes. None for anything else, or one that does not decode."""
    if formats.is_bare_webp(data):
        with (
            suppress(Image.DecompressionBombError, *_DAMAGE),
            _opened(BytesIO(data), "WebP", limits.PIXELS) as image,
        ):
            image.load()
            return image.size
    return None


@contextmanager
def _opened(file: IO[bytes], kind: str, pixels: int) -> Iterator[Image.Image]:
    # Pillow refuses twice its limit before it allocates anything, which opening a GIF or WebP would do.
    usual, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, pixels // 2
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            closing(Image.open(file, formats=[kind.upper()])) as image,
        ):
            yield image
    finally:
        Image.MAX_IMAGE_PIXELS = usual


def _too_many_pixels(kind: str) -> Refused:
    return Refused(f"A {kind} can have up to {limits.MEGAPIXELS[kind]} megapixels. Add a smaller copy.")


def _read(file: IO[bytes], kind: str) -> Image.Image:
    """The picture scaled, upright and in sRGB. It is a new image, so it has none of the file's metadata."""
    with _opened(file, kind, limits.MEGAPIXELS[kind] * 10**6) as source:
        pixels, side = source.width * source.height, max(source.size)
        if source.info.get("progressive") and pixels > limits.MEGAPIXELS["progressive JPEG"] * 10**6:
            raise _too_many_pixels("progressive JPEG")
        if side > limits.SOURCE_SIDE:
            raise Refused(f"A picture's side can be up to {limits.SOURCE_SIDE:,} pixels. Add a smaller copy.")
        size = _times(source.size, min(1, math.sqrt(limits.PIXELS / pixels), limits.SIDE / side))
        source.draft(None, size)
        source.load()
        image, turn, profile = _scaled(source, size), _turn(source), source.info.get("icc_profile")
    image = _readable_on_paper(_in_srgb(image, profile))
    return image if turn is None else image.transpose(turn)


def _times(size: Size, scale: float) -> Size:
    return max(1, int(size[0] * scale)), max(1, int(size[1] * scale))


def _turn(source: Image.Image) -> Image.Transpose | None:
    with suppress(*_DAMAGE):  # Broken metadata is no reason to refuse a sound picture.
        return _UPRIGHT.get(source.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _scaled(source: Image.Image, size: Size) -> Image.Image:
    """Works a band of rows at a time, since converting and resizing would each copy the whole source."""
    mode = "RGBA" if source.has_transparency_data else source.mode if source.mode in ("L", "CMYK") else "RGB"
    image, ratio = Image.new(mode, size), source.height / size[1]
    margin = math.ceil(3 * ratio)  # as far as the filter reaches
    for row in range(0, size[1], _BAND):
        rows = min(_BAND, size[1] - row)
        top, bottom = row * ratio, min((row + rows) * ratio, source.height)
        first = max(0, int(top) - margin)
        band = source.crop((0, first, source.width, min(source.height, math.ceil(bottom) + margin)))
        if band.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
            band = band.point(lambda value: value / 257).convert("L")
            band.info.clear()
        box = (0, top - first, source.width, bottom - first)
        image.paste(band.convert(mode).resize((size[0], rows), Image.Resampling.LANCZOS, box), (0, row))
    return image


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):  # A broken profile is ignored, as browsers do.
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
            image.info.clear()
    return image if image.mode == mode else image.convert(mode)


def _readable_on_paper(image: Image.Image) -> Image.Image:
    """Screens put paper behind a picture, so a pale drawing on nothing is given a dark ground."""
    if image.mode != "RGBA" or ImageStat.Stat(image.convert("L"), image.getchannel("A")).mean[0] < 200:
        return image
    ground = Image.new("RGB", image.size, "#141414")
    ground.paste(image, mask=image)
    return ground


def _within_limit(image: Image.Image) -> bytes | None:
    """The best encoding that fits. A drawing in few colours loses nothing, so its lettering stays sharp."""
    if image.getcolors(64) and len(data := _webp(image, lossless=True, quality=25)) <= limits.BYTES // 4:
        return data
    encodings = (_webp(image, quality=quality) for quality in (82, 55))
    return next((data for data in encodings if len(data) <= limits.BYTES), None)


def _webp(image: Image.Image, *, quality: int, lossless: bool = False) -> bytes:
    image.save(file := BytesIO(), "WEBP", quality=quality, lossless=lossless, method=3)
    return file.getvalue()
