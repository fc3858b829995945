"""The baseline: a stock Channels consumer on the stock in-memory layer, which only broadcasts."""

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from daphne.server import Server
from django.conf import settings


class Broadcaster(AsyncWebsocketConsumer):
    groups = ["table"]

    async def connect(self) -> None:
        await self.accept()
        await self.send('{"panels":{"revealed":"<"}}')

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Asked for "SIZE:MARK", it sends everyone a frame of that size with the mark in it."""
        if text_data and text_data != "ping":
            head, tail = f'{{"panels":{{"revealed":"{text_data}', '"}}'
            frame = head.ljust(int(text_data.partition(":")[0]) - len(tail), "x") + tail
            await self.channel_layer.group_send("table", {"type": "push", "frame": frame})

    async def push(self, message: dict[str, Any]) -> None:
        await self.send(message["frame"])


def _announce() -> None:
    print(f"It listens on 127.0.0.1, port {server.listening_addresses[0][1]}.", flush=True)


if __name__ == "__main__":
    settings.configure(CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}})
    server = Server(Broadcaster.as_asgi(), ["tcp:0:interface=127.0.0.1"], ready_callable=_announce)
    server.run()
