"""All that a search may know of a graph. The grader brings its own copy of this file."""
from typing import Optional, Protocol


class Graph(Protocol):
    node_count: int  # nodes are numbered from 0 up to this, exclusive
    moves: int  # 4, or 8 with diagonals
    least_cost: float  # no straight move is cheaper

    def neighbors(self, node: int) -> list[tuple[int, float]]:
        """The moves out of a node, as (node, cost). The grader counts these calls."""

    def position(self, node: int) -> tuple[int, int]:
        """(row, column), for heuristics. Where the graph is not a grid, (-1, -1)."""

    def key(self, node: int) -> Optional[int]:
        """The kind of key on a node, from 0 to 7, or None."""

    def door(self, node: int) -> Optional[int]:
        """The kind of door on a node, from 0 to 7, or None."""
