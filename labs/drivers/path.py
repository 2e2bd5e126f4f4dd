"""Supplies graph.py's Graph, and calls the student's find_path() for each query.

It holds no answers and keeps no counts, so nothing is won by tampering with it.
bench/lab/tasks/driver.h describes the messages.
"""
import importlib
import io
import operator
import os
import struct
import sys
import traceback
from typing import Callable, NoReturn, Optional

HEADER = struct.Struct("=8id")


class Channel:
    """The messages move aside, so that print() and input() cannot disturb them."""

    def __init__(self) -> None:
        self.input = os.fdopen(os.dup(0), "rb")
        self.output = os.fdopen(os.dup(1), "w")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def integers(self, count: int) -> list[int]:
        return list(struct.unpack(f"={count}i", self.input.read(4 * count)))

    def reals(self, count: int) -> list[float]:
        return list(struct.unpack(f"={count}d", self.input.read(8 * count)))

    def send(self, line: str) -> None:
        self.output.write(line + "\n")
        self.output.flush()


class GraderGraph:
    def __init__(self, channel: Channel) -> None:
        fields = HEADER.unpack(channel.input.read(HEADER.size))
        rows, cols, moves, as_graph, counted, edge_count, question_size, _, least_cost = fields
        self.node_count: int = rows * cols
        self.moves: int = moves
        self.least_cost: float = least_cost
        self._channel = channel
        self._cols: int = 0 if as_graph else cols
        self._counted = bool(counted)
        self._cells = channel.input.read(self.node_count)
        if not counted:
            self._first = channel.integers(self.node_count + 1)
            self._to = channel.integers(edge_count)
            self._cost = channel.reals(edge_count)
        self.question = channel.integers(question_size)

    def _refuse(self, node: int) -> NoReturn:
        raise IndexError(f"there is no node {node}: the nodes run from 0 to {self.node_count - 1}")

    def neighbors(self, node: int) -> list[tuple[int, float]]:
        if not 0 <= node < self.node_count:
            self._refuse(node)
        if self._counted:
            self._channel.send(f"? {node:d}")
            count = self._channel.integers(1)[0]
            return list(zip(self._channel.integers(count), self._channel.reals(count)))
        first, end = self._first[node], self._first[node + 1]
        return list(zip(self._to[first:end], self._cost[first:end]))

    def position(self, node: int) -> tuple[int, int]:
        return divmod(node, self._cols) if self._cols else (-1, -1)

    def key(self, node: int) -> Optional[int]:
        kind = self._cells[node] - ord("a")
        return kind if 0 <= kind < 8 else None

    def door(self, node: int) -> Optional[int]:
        kind = self._cells[node] - ord("A")
        return kind if 0 <= kind < 8 else None


Search = Callable[[GraderGraph, int, int], Optional[list[int]]]


def answer(channel: Channel, find_path: Search) -> None:
    graph = GraderGraph(channel)
    for start, goal in zip(graph.question[::2], graph.question[1::2]):
        path = find_path(graph, start, goal) or []
        try:
            nodes = [operator.index(node) for node in path]
        except TypeError:
            raise TypeError(f"find_path() returned {path!r:.60}, and not a list of nodes") from None
        channel.send("= " + " ".join(map(str, nodes)))


def report(channel: Channel, error: BaseException) -> None:
    """Names the exception, and the last line of the student's that it passed through."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__)
              if frame.filename != __file__ and "importlib" not in frame.filename]
    place = f" at {os.path.basename(frames[-1].filename)}, line {frames[-1].lineno}" if frames else ""
    if isinstance(error, RecursionError):
        channel.send("^")
    message = " ".join(str(error).split())
    channel.send(f"! it raised {type(error).__name__}{place}: {message:.300}")


def run_one_case(channel: Channel, find_path: Search) -> int:
    """Each case has a process of its own, so that globals start afresh."""
    child = os.fork()
    if child == 0:
        try:
            answer(channel, find_path)
        except BaseException as error:
            report(channel, error)
        finally:
            sys.stdout.flush()
            os._exit(0)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return status if status >= 0 else 128 - status


def main() -> None:
    channel = Channel()
    folder, name = os.path.split(sys.argv[1])
    sys.path.insert(0, folder)
    try:
        find_path = importlib.import_module(name.removesuffix(".py")).find_path
    except BaseException as error:
        report(channel, error)
        return
    while kind := os.read(channel.input.fileno(), 1):
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(line_buffering=kind == b"s")
        channel.send(f"\n. {run_one_case(channel, find_path)}")


if __name__ == "__main__":
    main()
