"""Picture files, drawn as they are needed."""

import struct
import zlib
from io import BytesIO
from random import Random

from PIL import Image


def saved(image, format="PNG", **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def plain(colour="red", size=(60, 40), format="PNG"):
    return saved(Image.new("RGB", size, colour), format)


def noise(size, mode="RGB"):
    return Image.frombytes(mode, size, Random(1).randbytes(size[0] * size[1] * len(mode)))


def opened(data):
    return Image.open(BytesIO(data))


def claiming(size):
    """A PNG of a few bytes whose header says that it is this large."""
    header = b"IHDR" + struct.pack(">IIBBBBB", *size, 8, 6, 0, 0, 0)
    return plain()[:12] + header + struct.pack(">I", zlib.crc32(header)) + plain()[33:]
