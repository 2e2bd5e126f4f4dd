"""Compares the nodes and edges that a page draws with those of the oracle."""
from explore.oracle import DIAGONAL, STRAIGHT

HEADINGS = dict(zip(STRAIGHT + DIAGONAL, "up down left right up-left up-right down-left down-right".split()))

# Shows each layer in turn before the first step, and notes what the graph's canvas is given to draw.
DRAWN = """
const drawn = {}, real = { addEdge, drawTeleporter, unreached: Pen.prototype.unreached };
let nodes, edges;
const note = (from, { to, layer, step }, kind) =>
  edges.push([from, to, layer?.name ?? null, kind, step === NONE]);
addEdge = (sheet, from, edge, kind) => (note(from, edge, kind), real.addEdge(sheet, from, edge, kind));
drawTeleporter = (sheet, teleporter, ways) => {
  for (const { from, edge, kind } of ways) note(from, edge, kind);
  real.drawTeleporter(sheet, teleporter, ways);
};
Pen.prototype.unreached = function (x, y) {
  const { canvas, extent } = mapViews[1];
  if (this.context.canvas === canvas) nodes.push(camera.placeUnder([x, y], extent).cell);
  real.unreached.call(this, x, y);
};
for (const layer of [null, ...(graph.isLayered ? layers : [])]) {
  [nodes, edges] = [[], []];
  camera.show([layer]);
  player.stopAt(0);
  drawn[layer?.name ?? "merged"] = { nodes, edges };
}
return drawn;
"""


def layer_name(world, state):
    _, keys, breaks, energy, heading = state
    doors = {tile[1] for tile in world.tiles.values() if tile[0] == "D"}
    held = sorted(keys & doors)
    parts = [
        doors and ("no key" if not held else f"key{'s' * (len(held) > 1)} {'+'.join(held)}"),
        world.breaks and f"{breaks} break{'s' * (breaks != 1)} left",
        energy is not None and f"energy {energy}",
        world.minimize == "turns" and (f"heading {HEADINGS[heading]}" if heading else "no heading"),
    ]
    return ", ".join(filter(None, parts))


def assert_graph_is_true(page, world, start):
    """Returns the kinds of edge that were seen, each with whether it is a teleporter."""
    drawn = page.run(DRAWN)
    states = world.state_graph([start])
    layered = bool(layer_name(world, world.first_state(start)))
    for state in states:
        cell, name = list(state[0]), layer_name(world, state)
        true_ends = {(end[0], layer_name(world, end)) for end in states[state]}
        merged = {tuple(to) for at, to, *_ in drawn["merged"]["edges"] if at == cell}
        assert cell in drawn["merged"]["nodes"]
        assert {to for to, _ in true_ends} <= merged if layered else {to for to, _ in true_ends} == merged
        if name in drawn:
            assert cell in drawn[name]["nodes"]
            ends = {(tuple(to), layer) for at, to, layer, *_ in drawn[name]["edges"] if at == cell}
            assert ends == true_ends, state

    # What the start cannot reach must obey the rules too.
    keys = {tile[1] for tile in world.tiles.values() if tile[0] == "K"}
    for at, to, _, kind, _ in drawn["merged"]["edges"]:
        freest = tuple(at), frozenset(keys), world.breaks - world.is_wall(tuple(at)), world.energy, None
        assert tuple(to) in {end[0] for end, _ in world.successors(freest)}
        assert (kind == "edge") == all(world.tiles[tuple(end)][0] not in "#D" for end in (at, to))
    for name in drawn.keys() - {"merged"}:
        edges = drawn[name]["edges"]
        for at, to, layer, kind, _ in edges:
            assert (kind == "crossing") == (layer != name)
            assert kind != "edge" or any(back[:4] == [to, at, name, "edge"] for back in edges)
            assert layer not in drawn or to in drawn[layer]["nodes"]
    return {(kind, teleports) for sheet in drawn.values() for *_, kind, teleports in sheet["edges"]}
