from collections import deque

from graph import Graph

State = tuple[int, int]  # a node, and the keys held there: bit k for kind k


def arrive(graph: Graph, node: int, keys: int) -> State:
    kind = graph.key(node)
    return node, keys if kind is None else keys | 1 << kind


def find_path(graph: Graph, start: int, goal: int) -> list[int]:
    first = arrive(graph, start, 0)
    parent = {first: first}
    queue = deque([first])
    while queue:
        state = node, keys = queue.popleft()
        if node == goal:
            states = [state]
            while states[-1] != first:
                states.append(parent[states[-1]])
            return [node for node, _ in reversed(states)]
        for neighbor, _ in graph.neighbors(node):
            door = graph.door(neighbor)
            reached = arrive(graph, neighbor, keys)
            if (door is None or keys >> door & 1) and reached not in parent:
                parent[reached] = state
                queue.append(reached)
    return []
