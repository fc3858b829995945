"""Uploads of pictures, against a real server that has little memory to spare."""

import json
import re
import struct
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from campaigns.engine import limits
from config.bench.browser import Browser
from config.bench.processes import Server
from tests.pictures.files import claiming, plain, saved
from tests.server.running import cap_memory


@pytest.fixture
def served(folder):
    """The server, and a function that uploads a file to a demo of its Warden's."""
    with Server(folder, MALLOC_ARENA_MAX="1") as server:
        warden = Browser(server.port)
        warden.post("/login/", {"username": "Ash", "password": "lamp oil and rope"})
        console = warden.post("/demo/", {"demo": "mothership"}).path

        def upload(data):
            head = b'--edge\r\nContent-Disposition: form-data; name="picture"; filename="a.png"\r\n\r\n'
            headers = {
                "Content-Type": "multipart/form-data; boundary=edge",
                "X-CSRFToken": warden.cookies["csrftoken"],
            }
            body = head + data + b"\r\n--edge--\r\n"
            return json.loads(warden.request("POST", f"{console}pictures/add/", body, **headers).text)

        assert "key" in upload(plain())
        yield server, upload
        assert warden.get(console).status == 200
        assert "Traceback" not in server.log


def jpeg_claiming(size, **options):
    data = saved(Image.new("RGB", (16, 16)), "JPEG", **options)
    start = re.search(rb"\xff[\xc0\xc2]\0\x11\x08", data).end()
    return data[:start] + struct.pack(">HH", *size) + data[start + 4 :]


def webp_claiming(side):
    data = plain(format="WEBP")
    return data[:26] + struct.pack("<HH", side, side) + data[30:]


def test_what_is_past_a_limit_is_refused_before_it_takes_memory(served):
    server, upload = served
    cap_memory(server, spare_megabytes=80)
    for data, words in [
        (claiming((100_000, 100_000)), "25 megapixels"),
        (claiming((5_001, 5_000)), "25 megapixels"),
        (jpeg_claiming((8_000, 8_000)), "52 megapixels"),
        (jpeg_claiming((6_000, 6_000), progressive=True), "progressive JPEG can have up to 25"),
        (webp_claiming(4_000), "13 megapixels"),
        (plain() + bytes(limits.UPLOAD_BYTES), "over 20 MB"),
        (saved(Image.new("RGBA", (5_000, 5_000)), compress_level=1), "too little memory"),
    ]:
        assert words in upload(data)["refusal"]
    assert "key" in upload(plain("blue"))


def test_the_largest_of_each_kind_are_taken_together_in_the_memory_of_one(served):
    server, upload = served

    def drawn(mode, size):
        return Image.radial_gradient("L").convert(mode).resize(size, Image.Resampling.NEAREST)

    files = [
        saved(drawn("RGB", (8_320, 6_240)), "JPEG"),
        saved(drawn("RGB", (5_000, 5_000)), "JPEG", progressive=True, subsampling=0),
        saved(drawn("RGBA", (5_000, 5_000)), compress_level=1),
        saved(drawn("P", (5_000, 5_000)), "GIF"),
        saved(drawn("RGB", (4_160, 3_120)), "WEBP", method=0),
    ]
    cap_memory(server, spare_megabytes=350)
    with ThreadPoolExecutor(len(files)) as threads:
        assert [answer.get("refusal") for answer in threads.map(upload, files)] == [None] * len(files)
