import heapq
import math

from graph import Graph


def find_path(graph: Graph, start: int, goal: int) -> list[int]:
    best = {start: 0.0}
    parent: dict[int, int] = {}
    heap = [(0.0, start)]
    while heap:
        cost, node = heapq.heappop(heap)
        if node == goal:
            path = [goal]
            while path[-1] != start:
                path.append(parent[path[-1]])
            return path[::-1]
        if cost > best[node]:
            continue  # a cheaper entry for this node came first
        for neighbor, price in graph.neighbors(node):
            if cost + price < best.get(neighbor, math.inf):
                best[neighbor] = cost + price
                parent[neighbor] = node
                heapq.heappush(heap, (cost + price, neighbor))
    return []
