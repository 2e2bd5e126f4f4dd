from graph import Graph


def find_path(graph: Graph, start: int, goal: int) -> list[int]:
    """Finds the cheapest route from start to goal, with as few calls to graph.neighbors as it can.

    Returns its nodes, with the start and the goal included, or [] if there is no route.
    """
    # TODO: search, with an estimate made from graph.position, graph.moves and graph.least_cost.
    return []
