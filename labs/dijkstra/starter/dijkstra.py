from graph import Graph


def find_path(graph: Graph, start: int, goal: int) -> list[int]:
    """Finds the cheapest route from start to goal.

    Returns its nodes, with the start and the goal included, or [] if there is no route.
    """
    # TODO: search, with heapq and `for neighbor, cost in graph.neighbors(node)`.
    return []
