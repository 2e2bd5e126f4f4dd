"""Lets gridbench check and time your pathfinder. Put a call of your library in place of the search below."""
from __future__ import annotations

import sys
from collections import deque
from pathlib import Path

import gridbench

# So that an import finds the revision being measured, and not an installed copy. Import your library below.
PROJECT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(PROJECT), str(PROJECT / "src")]


def solve(grid: gridbench.Grid, start: gridbench.Cell, goal: gridbench.Cell) -> list[gridbench.Cell]:
    """Every cell from the start to the goal, or none. grid.matrix(wall=0) gives the map as lists."""
    toward = {goal: goal} if grid.is_open(*goal) else {}
    queue = deque(toward)
    while queue and start not in toward:
        here = queue.popleft()
        for down, right in (-1, 0), (1, 0), (0, -1), (0, 1):
            there = gridbench.Cell(here.row + down, here.col + right)
            if there not in toward and grid.is_open(*there):
                toward[there] = here
                queue.append(there)
    path = [start] if start in toward else []
    while path and path[-1] != goal:
        path.append(toward[path[-1]])
    return path


# It is given only the maps that it claims: see moves=8, costs="whole" and prepare=... in gridbench's manual.
gridbench.serve(solve, moves=4)
