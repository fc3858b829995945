"""What becomes of each kind of file that a Warden may have."""

import struct
from contextlib import suppress
from io import BytesIO
from random import Random

import pytest
from PIL import ExifTags, Image, ImageChops, ImageCms, ImageOps, PngImagePlugin

from campaigns.engine.refusal import Refused
from campaigns.pictures import limits
from campaigns.pictures.encoding import encode, stored_size
from tests.pictures.files import claiming, noise, opened, plain, saved

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
RED, BLUE = (255, 0, 0), (0, 0, 255)


def result(data):
    """The stored picture, which must also be one that an archive may hold."""
    encoded = encode(BytesIO(data))
    assert stored_size(encoded.full) == (encoded.width, encoded.height)
    assert max(stored_size(encoded.small)) <= limits.SMALL_SIDE
    assert len(encoded.full) <= limits.BYTES and len(encoded.small) <= limits.SMALL_BYTES
    return opened(encoded.full)


def colour(data, place=(5, 5)):
    return pytest.approx(result(data).getpixel(place), abs=8)


@pytest.mark.parametrize("format", FORMATS)
def test_each_format_is_read_and_a_small_picture_is_not_enlarged(format):
    assert result(plain(format=format)).size == (60, 40)
    assert colour(plain(format=format)) == RED


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_turned_upright(format, orientation):
    image, exif = Image.new("RGB", (64, 32), BLUE), Image.Exif()
    image.paste(RED, (0, 0, 32, 16))
    exif[ExifTags.Base.Orientation] = orientation
    data = saved(image, format, exif=exif)
    upright = ImageOps.exif_transpose(opened(data))
    assert result(data).size == upright.size
    for corner in ((x, y) for x in (3, upright.width - 3) for y in (3, upright.height - 3)):
        assert colour(data, corner) == upright.getpixel(corner)


@pytest.mark.parametrize("format", FORMATS)
def test_no_metadata_and_nothing_after_the_picture_is_kept(format):
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[ExifTags.Base.Artist] = "my home"
    text.add_text("Comment", "my home")
    data = saved(noise((40, 40)), format, exif=exif, xmp=b"my home", comment=b"my home", pnginfo=text)
    assert b"my home" in data
    encoded = encode(BytesIO(data + b"<script>my home</script>"))
    assert b"my home" not in encoded.full + encoded.small


def test_broken_metadata_does_not_refuse_a_sound_picture():
    image = Image.new("RGB", (20, 20), RED)
    for format in ("JPEG", "PNG", "WEBP"):
        assert colour(saved(image, format, exif=b"Exif\0\0nonsense", icc_profile=b"nonsense")) == RED


def test_cmyk_grey_one_bit_and_sixteen_bit_keep_their_tones():
    assert colour(saved(Image.new("CMYK", (20, 20), (0, 255, 255, 0)), "JPEG")) == RED
    assert colour(saved(Image.new("L", (20, 20), 90), "JPEG")) == (90, 90, 90)
    assert colour(saved(Image.new("1", (20, 20), 1))) == (255, 255, 255)
    assert colour(saved(Image.new("I;16", (20, 20), 0x8000))) == (128, 128, 128)
    assert colour(saved(Image.new("I;16", (20, 20), 0x8000), transparency=7)) == (128, 128, 128)


def test_a_colour_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = srgb.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    assert colour(saved(Image.new("RGB", (20, 20), RED), icc_profile=red_for_blue)) == BLUE
    assert colour(saved(Image.new("RGBA", (20, 20), (*RED, 99)), icc_profile=red_for_blue)) == (*BLUE, 99)


@pytest.mark.parametrize("format", ["PNG", "GIF"])
def test_a_palettes_transparency_is_kept_and_what_it_hid_is_not(format):
    image = Image.new("P", (40, 20), 0)
    image.putpalette([*BLUE, *RED])
    image.paste(1, (0, 0, 20, 20))
    data = saved(image, format, transparency=0)
    assert colour(data) == (*RED, 255)
    *hidden, alpha = result(data).getpixel((35, 5))
    assert alpha == 0 and tuple(hidden) != BLUE


def test_a_white_drawing_on_nothing_gets_a_dark_ground():
    image = Image.new("LA", (40, 20), (0, 0))
    image.paste((255, 255), (0, 0, 20, 20))
    assert (colour(saved(image)), colour(saved(image), (35, 5))) == ((255, 255, 255), (20, 20, 20))


@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP", "MPO"])
def test_only_the_first_of_several_frames_is_kept(format):
    first, second = (Image.new("RGB", (20, 20), each) for each in (RED, BLUE))
    data = saved(first, format, save_all=True, append_images=[second])
    assert opened(data).n_frames == 2
    assert colour(data) == RED


def test_scaling_by_bands_leaves_no_seam(monkeypatch):
    monkeypatch.setattr(limits, "PIXELS", 60_000)
    monkeypatch.setattr("campaigns.pictures.encoding._webp", lambda image, **options: saved(image))
    source = noise((301, 997)).point(lambda value: 64 + value // 2)  # The filter clips stronger noise.
    scaled = opened(encode(BytesIO(saved(source))).full)
    whole = source.resize(scaled.size, Image.Resampling.LANCZOS)
    assert scaled.height > 3 * 128
    assert max(high for _, high in ImageChops.difference(scaled, whole).getextrema()) <= 1


def test_a_large_picture_is_scaled_but_a_long_scroll_keeps_its_width():
    assert result(plain(size=(4032, 3024), format="JPEG")).size == (2581, 1936)
    assert result(plain(size=(700, 7000))).size == (700, 7000)
    assert result(plain(size=(20_000, 1))).size == (limits.SIDE, 1)


def test_a_picture_that_will_not_compress_is_made_smaller(monkeypatch):
    monkeypatch.setattr(limits, "BYTES", 40_000)
    assert result(saved(noise((400, 400)))).width < 400


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (b"\0\0\0\x1cftypavif\0\0\0\0avifmif1", "AVIF"),
        (b'<?xml version="1.0"?>\n<svg onload="a()"/>', "SVG"),
        (b"%PDF-1.7", "PDF"),
        (b"<html>", "not a JPEG, PNG, WebP or GIF"),
        (plain(format="TIFF"), "not a JPEG, PNG, WebP or GIF"),
        (claiming((5_001, 5_000)), "PNG can have up to 25 megapixels"),
        (claiming((1, 1_000_000)), "side can be up to 30,000"),
        (b"GIF89a" + struct.pack("<HH", 60_000, 60_000) + plain(format="GIF")[10:], "GIF can have up to 25"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_is_refused_with_the_cause(data, words):
    with pytest.raises(Refused, match=words):
        encode(BytesIO(data))


@pytest.mark.parametrize("format", FORMATS)
def test_a_file_that_is_cut_short_is_refused(format):
    data = saved(noise((80, 80)), format)
    for length in (14, 40, len(data) // 2):
        with pytest.raises(Refused, match="damaged or cut short"):
            encode(BytesIO(data[:length]))


@pytest.mark.parametrize("format", FORMATS)
def test_random_damage_is_refused_or_gives_a_sound_picture(format):
    exif, random = Image.Exif(), Random(format)
    exif[ExifTags.Base.Orientation] = 6
    sound = saved(noise((12, 9)), format, exif=exif)
    for _ in range(150):
        data = bytearray(sound)
        data[random.randrange(min(len(data), 300))] = random.randrange(256)
        with suppress(Refused):
            result(bytes(data))
