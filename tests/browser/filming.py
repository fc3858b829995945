"""Films several screens at once, and lays them side by side in one animation."""

import base64
import io
import time
from bisect import bisect_right

from PIL import Image

SLOWED = 4  # the pages run this much slower while they are filmed, so that a modest machine drops no frame
FRAME_MS = 80
GAP = 12

_SLOW_DOWN = """(times) => {
    const [later, now, start] = [setTimeout, performance.now.bind(performance), performance.now()];
    window.setTimeout = (what, wait) => later(what, wait * times);
    performance.now = () => start + (now() - start) / times;
}"""


class Camera:
    def __init__(self, device):
        self.times, self.frames = [], []
        device.page.emulate_media(reduced_motion="no-preference")
        device.page.wait_for_timeout(1000)
        device.page.evaluate(_SLOW_DOWN, SLOWED)
        self.session = device.context.new_cdp_session(device.page)
        self.session.send("Animation.setPlaybackRate", {"playbackRate": 1 / SLOWED})
        self._keep(device.page.screenshot(), time.time())
        self.session.on("Page.screencastFrame", self._receive)
        self.session.send("Page.startScreencast", {"format": "jpeg", "quality": 95})

    def _receive(self, frame):
        self._keep(base64.b64decode(frame["data"]), frame["metadata"]["timestamp"])
        self.session.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    def _keep(self, picture, at):
        self.times.append(at)
        self.frames.append(picture)

    def frame(self, at, height):
        picture = Image.open(io.BytesIO(self.frames[max(0, bisect_right(self.times, at) - 1)]))
        return picture.resize((picture.width * height // picture.height, height), Image.Resampling.LANCZOS)


def frames_of(cameras, start, end, height):
    step = FRAME_MS * SLOWED / 1000
    for number in range(int((end - start) / step)):
        pictures = [camera.frame(start + number * step, height) for camera in cameras]
        size = sum(picture.width + GAP for picture in pictures) + GAP, height + 2 * GAP
        whole, left = Image.new("RGB", size, "#2a3a36"), GAP
        for picture in pictures:
            whole.paste(picture, (left, GAP))
            left += picture.width + GAP
        yield whole


def save(frames, path):
    """It rests on the first frame and the last."""
    lengths = [1200, *[FRAME_MS] * (len(frames) - 2), 3000]
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=lengths, quality=70, method=4)
