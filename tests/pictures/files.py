"""Picture files, drawn as they are needed."""

from io import BytesIO

from PIL import Image


def saved(image, format="PNG", **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def plain(colour="red", size=(60, 40), format="PNG"):
    return saved(Image.new("RGB", size, colour), format)
