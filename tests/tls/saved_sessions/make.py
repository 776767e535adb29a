#!/usr/bin/env python3
"""Writes the saved sessions beside it, from the layout in src/tls/session/session_store.cpp.

They stand for what devices in the field hold, so they never change: a new format gets new files.
"""
import hashlib
import pathlib
import struct

AUTHENTICATED_AT = 1893456000


def blob(bound_to: list[bytes], version: int, suite: int, lifetime: int, age_add: int,
         ticket_delay: int, secret: bytes, ticket: bytes) -> bytes:
    binding = hashlib.sha256(b"".join(struct.pack(">I", len(f)) + f for f in bound_to)).digest()
    head = struct.pack(">4sBBHHHIIQI48s", b"FRSS", 1, 0, version, suite, len(ticket), lifetime,
                       age_add, AUTHENTICATED_AT, ticket_delay, secret)
    return head + hashlib.sha256(binding + head + ticket).digest()[:16] + ticket


def write(name: str, data: bytes) -> None:
    lines = (data[at:at + 32].hex() + "\n" for at in range(0, len(data), 32))
    pathlib.Path(__file__).with_name(name).write_text("".join(lines))


# The context, the name, the pre-shared key's identity and key, and each identity's leaf.
BOUND_TO = [b"anchors-1", b"server.example", b"device-1", b"0123456789abcdef"]
write("format1_tls12.hex",
      blob(BOUND_TO,
           0x0303, 0xC02B, 7200, 0, 5, bytes(range(0x10, 0x40)), b"a ticket of TLS 1.2"))
write("format1_tls13.hex",
      blob(BOUND_TO + [bytes.fromhex("3003020101")],
           0x0304, 0x1301, 7200, 0xFFFFF000, 5, bytes(range(0x40, 0x60)), b"a ticket of TLS 1.3"))
