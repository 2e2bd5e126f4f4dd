from graph import Graph


def find_path(graph: Graph, start: int, goal: int) -> list[int]:
    """Finds a route from start to goal with the fewest moves.

    Returns its nodes, with the start and the goal included, or [] if there is no route.
    """
    # TODO: search, with `for neighbor, _ in graph.neighbors(node)`.
    return []
