import sys


def solve(rows: list[str]) -> str:
    # A ring of walls round the map spares the search all bounds checks.
    stride = len(rows[0]) + 1
    cells = list("#" * stride + "#".join(rows) + "#" * (stride + 1))
    steps = {"U": -stride, "D": stride, "L": -1, "R": 1}
    start, goal = cells.index("A"), cells.index("B")

    # Each cell that is reached takes the letter of the move into it.
    cells[goal] = "."
    queue = [start]
    for here in queue:
        for letter, step in steps.items():
            if cells[here + step] == ".":
                cells[here + step] = letter
                queue.append(here + step)
    if cells[goal] == ".":
        return "NO"

    moves = []
    while goal != start:
        moves.append(cells[goal])
        goal -= steps[cells[goal]]
    return f"YES\n{len(moves)}\n{''.join(reversed(moves))}"


if __name__ == "__main__":
    print(solve(sys.stdin.read().split()[2:]))
