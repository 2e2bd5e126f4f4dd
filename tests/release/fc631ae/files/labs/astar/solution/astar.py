import heapq
import math

from graph import Graph


def estimate(graph: Graph, node: int, goal: int) -> float:
    """What the rest of the way would cost if there were no walls and every cell were the cheapest."""
    (row, col), (goal_row, goal_col) = graph.position(node), graph.position(goal)
    down, across = abs(row - goal_row), abs(col - goal_col)
    diagonals = min(down, across) if graph.moves == 8 else 0
    return (down + across + (math.sqrt(2) - 2) * diagonals) * graph.least_cost


def find_path(graph: Graph, start: int, goal: int) -> list[int]:
    best = {start: 0.0}
    parent: dict[int, int] = {}
    expanded: set[int] = set()
    heap = [(0.0, 0.0, start)]
    while heap and heap[0][2] != goal:
        node = heapq.heappop(heap)[2]
        if node in expanded:
            continue
        expanded.add(node)
        for neighbor, price in graph.neighbors(node):
            cost = best[node] + price
            if neighbor not in expanded and cost < best.get(neighbor, math.inf):
                best[neighbor] = cost
                parent[neighbor] = node
                rest = estimate(graph, neighbor, goal)
                heapq.heappush(heap, (cost + rest, rest, neighbor))
    path = [goal] if heap else []
    while path and path[-1] != start:
        path.append(parent[path[-1]])
    return path[::-1]
