"""Compresses what a socket is sent, by permessage-deflate, in little memory and little time."""

import secrets
import struct
import zlib
from typing import Any

from autobahn.exception import PayloadCorruptError
from autobahn.websocket.compress_deflate import (
    PerMessageDeflate,
    PerMessageDeflateOffer,
    PerMessageDeflateOfferAccept,
)

from campaigns.engine import limits
from config.server.bounds import UNREAD_MESSAGES, BoundedSocket

LEVEL = 3  # Level 4 sends no less, and level 6 takes over twice as long.
MEMORY_LEVEL = 6
SMALLEST = 200  # bytes. A shorter message, such as a reply, goes as it is.
MOST_PADDING = 64  # bytes
# One read from the network can hold hundreds of messages that each inflate to the limit.
INFLATED_A_READ = UNREAD_MESSAGES * limits.MESSAGE_BYTES


class SlimDeflate(PerMessageDeflate):
    """Between messages it keeps only the last 32 KB that it sent, where zlib's own state is 256 KB.

    A panel mostly repeats what it was before, so a smaller window would cost half as many bytes again.
    """

    _window = b""

    def start_compress_message(self) -> None:
        pass

    def compress_message_data(self, data: bytes) -> bytes:
        """Takes a whole message, which must be JSON, since spaces are added to its end.

        Their number is random and they are not compressed. That blurs a frame's size, by which someone who
        can both write to a screen and watch its traffic could test guesses at what else it shows.
        """
        bits = self.server_max_window_bits
        deflater = zlib.compressobj(LEVEL, zlib.DEFLATED, -bits, MEMORY_LEVEL, zdict=self._window)
        padding = b" " * secrets.randbelow(MOST_PADDING)
        if not self.server_no_context_takeover:
            self._window = (self._window + data + padding)[-(2**bits) :]
        return deflater.compress(data) + deflater.flush(zlib.Z_SYNC_FLUSH) + _stored_block(padding)

    def end_compress_message(self) -> bytes:
        return _stored_block(b"")[:-4]  # as RFC 7692 ends every message

    def decompress_message_data(self, data: bytes, max_output_len: int | None = None) -> bytes:
        # One byte more, or a message that is just too long would be cut short and not refused.
        room = limits.MESSAGE_BYTES if max_output_len is None else max_output_len
        inflated: bytes = super().decompress_message_data(data, room + 1)  # type: ignore[no-untyped-call]
        # zlib keeps all that follows a final block, which is one byte in a proper message.
        if len(self._decompressor.unused_data) > 1:
            self.start_decompress_message()  # type: ignore[no-untyped-call]
            raise PayloadCorruptError("data after the final block")
        return inflated

    def end_decompress_message(self) -> None:
        self._decompressor: Any = None


def _stored_block(data: bytes) -> bytes:
    return struct.pack("<BHH", 0, len(data), len(data) ^ 0xFFFF) + data


def accept_offer(offers: list[Any]) -> PerMessageDeflateOfferAccept | None:
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer):
            # Each message that we are sent stands alone, so nothing is kept for the next.
            return PerMessageDeflateOfferAccept(offer, request_no_context_takeover=True)
    return None


class CompressedSocket(BoundedSocket):
    _inflated = 0  # bytes, from the present read

    def onOpen(self) -> None:
        for agreed in self.websocket_extensions_in_use:
            agreed.__class__ = SlimDeflate  # Autobahn has no setting for the class.
        super().onOpen()

    def sendMessage(self, payload: bytes, isBinary: bool = False) -> None:
        super().sendMessage(payload, isBinary, doNotCompress=len(payload) < SMALLEST)

    def dataReceived(self, data: bytes) -> None:
        self._inflated = 0
        super().dataReceived(data)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        self._inflated += len(payload)
        if self._inflated > INFLATED_A_READ:
            self.dropConnection(abort=True)
        else:
            super().onMessage(payload, isBinary)
