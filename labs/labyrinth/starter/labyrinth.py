import sys


def solve(rows: list[str]) -> str:
    """The whole output for one labyrinth."""
    # TODO: find A, and search for B. If there is a route, give YES, its length and its moves.
    return "NO"


if __name__ == "__main__":
    print(solve(sys.stdin.read().split()[2:]))
