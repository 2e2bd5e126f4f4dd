"""A right answer to CSES Labyrinth, as plainly and as slowly as Python is usually written."""
import sys
from collections import deque

rows, cols = map(int, input().split())
grid = sys.stdin.read().split()
ends = {grid[r][c]: (r, c) for r in range(rows) for c in range(cols) if grid[r][c] in "AB"}
came_from = {ends["A"]: None}
queue = deque([ends["A"]])
while queue and ends["B"] not in came_from:
    row, col = queue.popleft()
    for letter, r, c in ("D", row + 1, col), ("L", row, col - 1), ("U", row - 1, col), ("R", row, col + 1):
        if 0 <= r < rows and 0 <= c < cols and grid[r][c] != "#" and (r, c) not in came_from:
            came_from[r, c] = letter, (row, col)
            queue.append((r, c))

if ends["B"] in came_from:
    letters, cell = [], ends["B"]
    while came_from[cell]:
        letter, cell = came_from[cell]
        letters.append(letter)
    print("YES", len(letters), "".join(reversed(letters)), sep="\n")
else:
    print("NO")
