// What is known of the selected cell, in words.

const STATES_LISTED = 3;

function describeTile(graph, cell) {
  const tile = graph.tile(cell), cost = graph.world.costs?.[graph.index(cell)] ?? 1, kind = (tile % KEY_KINDS) + 1;
  if (tile === TILE.wall) return ["a wall"];
  return [isKey(tile) && `key ${kind}`, isDoor(tile) && `door ${kind}`, tile === TILE.refill && "a refill",
          cost !== 1 && `cost ${cost}`].filter(Boolean);
}

// Null where there is neither a node nor a step.
function describeProgress(search, { cell, layer }) {
  const { graph } = search, steps = search.stepsAt(cell, layer);
  if (steps.length === 0 && !graph.hasNode(cell, layer)) return null;
  if (!search.isObservedIn(layer)) return "not observed";
  if (steps.length === 0) return search.finished ? "not reached in the steps shown" : "not reached so far";
  const listed = steps.slice(0, STATES_LISTED).map((step) => {
    const within = search.layerOf[search.state[step]];
    return (layer === null && within?.name ? `[${within.name}] ` : "") + search.describe(step);
  });
  if (steps.length > STATES_LISTED) listed.push(`and in ${steps.length - STATES_LISTED} more`);
  return listed.join("; ");
}

function describePlace(searches, place) {
  const [{ graph }] = searches, { cell, layer } = place, tile = describeTile(graph, cell).join(", ");
  const progress = searches.flatMap((search) => {
    const words = describeProgress(search, place);
    return words === null ? [] : [searches.length > 1 ? `${search.name}: ${words}` : words];
  });
  const parts = [tile, ...progress].filter(Boolean);
  if (layer !== null && !graph.hasNode(cell, layer)) {
    parts.push("no node in this layer");
  } else if (layer !== null) {
    const endName = (edge) => graph.nodeName(edge.to, edge.layer === layer ? null : edge.layer);
    const ends = graph.edgesFrom(cell, layer).map(endName);
    parts.push(ends.length > 0 ? `edges to ${ends.join(" and ")}` : "no edge leads out");
  }
  return `${graph.nodeName(cell, layer)}: ${parts.join(" \u00b7 ")}`;
}
