"""Plays the first release's runner, byte for byte, so that its duels can go on using every later worker."""
import ctypes
import fcntl
import mmap
import os
import socket
import struct
import subprocess

import pytest

from program import BINARY

MAGIC = 0x6B776267
OPEN, LOAD, EDIT, SOLVE, OBSERVE, FIELD, TIME, MEASURE, UNLOAD = range(1, 10)
HEADER = struct.Struct("=4I3Q400s")
STEP = struct.Struct("=4idII")
SHARED_SIZE = 1 << 16
# From Linux's headers: conda-forge's Python is built without them.
MFD_ALLOW_SEALING, F_ADD_SEALS, F_SEAL_SHRINK = 2, 1033, 2


class Worker:
    def __init__(self):
        file = ctypes.CDLL(None).memfd_create(b"shared", MFD_ALLOW_SEALING)
        os.ftruncate(file, SHARED_SIZE)
        fcntl.fcntl(file, F_ADD_SEALS, F_SEAL_SHRINK)
        self.shared = mmap.mmap(file, SHARED_SIZE)
        self.shared[:4] = struct.pack("=I", MAGIC)
        self.wakeup, theirs = socket.socketpair()
        self.wakeup.settimeout(60)
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$0" worker 3<&0 4>&1 >&2', BINARY], stdin=theirs, stdout=file)
        theirs.close()
        os.close(file)

    def ask(self, operation, *items, version=1):
        """The outcome, its detail, and the reply."""
        request = b"".join(item + bytes(-len(item) % 8) for item in items)
        end = HEADER.size + len(request)
        self.shared[:end] = HEADER.pack(MAGIC, version, operation, 0, end, 0, 0, b"") + request
        self.wakeup.send(b"!")
        assert self.wakeup.recv(1)
        _, _, _, outcome, size, _, _, detail = HEADER.unpack_from(self.shared)
        return outcome, detail.rstrip(b"\0").decode(), self.shared[end:size]

    def do(self, operation, *items):
        outcome, detail, reply = self.ask(operation, *items)
        assert outcome == 0, detail
        return reply


@pytest.fixture
def worker():
    started = Worker()
    yield started
    started.wakeup.close()
    assert started.process.wait(60) == 0


def opening(name):
    return struct.pack("=QQI4B", 1 << 30, 0, len(name) + 1, 0, 0, 0, 0), name + b"\0"


def test_version_1_is_still_spoken(worker):
    description = worker.do(OPEN, *opening(b"flat-dijkstra"))
    name, _, search, _, _, features = struct.unpack_from("=64s64s64s256sdI", description)
    assert name.rstrip(b"\0") == b"flat-dijkstra" and search.rstrip(b"\0") == b"dijkstra" and features & 1

    rules = struct.pack("=6i?7s32x", 4, 0, 0, 0, 0, -1, False, b"UDLR")
    outline = struct.pack("=2i", 1, 3) + rules + struct.pack("=QI4B", 0, 1, True, False, True, 0)
    loaded = worker.do(LOAD, outline, bytes(3), struct.pack("=3d", 5, 1, 2))
    assert loaded[32:].rstrip(b"\0") == b"flat-dijkstra"
    assert worker.do(MEASURE) == loaded[8:32]

    query, answer = struct.pack("=4i", 0, 0, 0, 2), struct.pack("=Qd6i", 3, 3, 0, 0, 0, 1, 0, 2)
    assert worker.do(SOLVE, struct.pack("=QQ", 1, 1), query) == answer
    assert worker.do(OBSERVE, query + bytes(8))[80:] == answer
    assert worker.do(FIELD, struct.pack("=QII", 1, 0, True), bytes(8))[8:] == struct.pack("=3d", 0, 1, 3)
    worker.do(EDIT, STEP.pack(0, 1, 0, 0, 7, 0, True))
    timed = worker.do(TIME, struct.pack("=QQ", 1, 1), STEP.pack(0, 0, 0, 2, 0, 0, False))
    assert timed[32:] == struct.pack("=Qd", 3, 9)
    worker.do(UNLOAD)


def test_a_later_version_is_refused_clearly(worker):
    outcome, detail, _ = worker.ask(OPEN, *opening(b"flat-bfs"), version=1000)
    assert outcome != 0 and "worker protocol" in detail
