// The lines on the sheets: edges, teleporters, the search tree and paths. A move into another layer is
// drawn on the sheet that it leaves, and a lift then joins its cell to the same cell on the other sheet.

function edgeKind({ graph, layer }, cell, edge) {
  const needsSomething = (end) => graph.tile(end) === TILE.wall || isDoor(graph.tile(end));
  if (layer === null && !graph.admits(cell, graph.freestLayer(cell))) return "oneWay"; // a start with no way back
  if (layer === null) return needsSomething(cell) || needsSomething(edge.to) ? "conditional" : "edge";
  if (edge.layer !== layer) return "crossing";
  const isReverse = (back) => sameCell(back.to, cell) && back.step === (OPPOSITE_STEP[edge.step] ?? NONE);
  return graph.edgesFrom(edge.to, layer).find(isReverse)?.layer === layer ? "edge" : "oneWay";
}

// Adds a step to the current path. Each end draws its half of a two-way edge. An edge into another layer
// stops short of the cell, and keeps to the right, clear of the edge that comes the other way.
function addEdge(sheet, cell, edge, kind) {
  const { pen, size } = sheet, [down, right] = STEPS[edge.step], [x, y] = sheet.centre(cell);
  const aside = kind === "crossing" ? 0.11 / Math.hypot(down, right) : 0;
  const along = (share) => [x + (right * share - down * aside) * size, y + (down * share + right * aside) * size];
  if (kind === "edge" || kind === "conditional") return pen.link(along(0), along(edge.wraps ? 0.75 : 0.5));
  pen.link(along(kind === "crossing" ? 0.15 : 0), along(kind === "oneWay" && !edge.wraps ? 1 : 0.7));
  return pen.head(along(0), along(0.7), 0);
}

// Strokes each kind of line once, which is much quicker than each line.
function drawByKind(pen, byKind, add) {
  for (const [kind, lines] of Object.entries(byKind)) {
    if (lines.length === 0) continue;
    pen.context.beginPath();
    for (const line of lines) add(...line, kind);
    pen.line(kind);
  }
}

function drawEdges(sheet) {
  const { graph, pen } = sheet, byKind = { edge: [], oneWay: [], conditional: [], crossing: [] };
  for (const { cell, isNode } of sheet.cells) {
    for (const edge of isNode ? graph.edgesFrom(cell, sheet.layer) : []) {
      if (edge.step !== NONE) byKind[edgeKind(sheet, cell, edge)].push([cell, edge]);
    }
  }
  drawByKind(pen, byKind, (cell, edge, kind) => addEdge(sheet, cell, edge, kind));
}

// The grid shows every teleporter. The graph shows one only where it is an edge.
function drawTeleporters(sheet) {
  const { graph, layer } = sheet;
  for (const teleporter of graph.world.teleporters) {
    const { a, b } = teleporter;
    if (sheet.kind === "grid") {
      drawTeleporter(sheet, teleporter, []);
      continue;
    }
    const ways = [[a, b], [b, a]].filter(([from]) => graph.hasNode(from, layer)).flatMap(([from, to]) => {
      const edge = graph.edgesFrom(from, layer).find((each) => each.step === NONE && sameCell(each.to, to));
      return edge ? [{ from, edge, kind: edgeKind(sheet, from, edge) }] : [];
    });
    if (ways.length > 0) drawTeleporter(sheet, teleporter, ways);
  }
}

function drawTeleporter(sheet, { a, b, price }, ways) {
  const { pen, size } = sheet, ends = [sheet.centre(a), sheet.centre(b)];
  pen.context.beginPath();
  pen.link(...ends, true);
  pen.line(ways[0]?.kind === "conditional" ? "conditional" : "teleporter");
  for (const { edge, kind } of ways.filter((way) => way.kind === "oneWay" || way.kind === "crossing")) {
    pen.context.beginPath();
    pen.head(bowPoint(...ends, size), sheet.centre(edge.to), 0.35 * size, Math.max(5, 0.16 * size));
    pen.line(kind);
  }
  if (price === 1 || size < LEAST_SIZE.numbers) return;
  // At the nearest corner of a cell, where no node hides it.
  const [x, y] = bowPoint(...ends, size / 2);
  const corner = (pixel, origin) => origin + Math.round((pixel - origin) / size) * size;
  sheet.notes.push([corner(x, sheet.left), corner(y, sheet.top), price, COLOUR.teleporter]);
}

// Adds a move to the current path: along its edge, or straight if it has none.
function addMove(sheet, from, to, edge) {
  if (!edge?.wraps) return sheet.pen.link(sheet.centre(from), sheet.centre(to), edge?.step === NONE);
  const [down, right] = STEPS[edge.step];
  sheet.pen.link(sheet.centre(from), sheet.centre([from[0] + down, from[1] + right]));
  return sheet.pen.link(sheet.centre([to[0] - down, to[1] - right]), sheet.centre(to));
}

function edgeFromParent({ graph, search }, cell, parent) {
  return graph.edgeBetween(search.cell(parent), search.layerOf[parent], cell);
}

function angleToParent(sheet, cell, parent) {
  const edge = edgeFromParent(sheet, cell, parent);
  if (edge && edge.step !== NONE) return Math.atan2(...STEPS[OPPOSITE_STEP[edge.step]]);
  const [here, there] = [sheet.centre(cell), sheet.centre(sheet.search.cell(parent))];
  const [x, y] = edge ? bowPoint(here, there, sheet.size) : there;
  return Math.atan2(y - here[1], x - here[0]);
}

// A solver that jumps, or folds corridors, has parents that are not neighbours.
function drawTree(sheet) {
  const { search, pen } = sheet, byKind = { tree: [], jump: [] };
  for (const { cell, step } of sheet.cells) {
    const parent = step === NONE ? NONE : search.parent[step];
    if (parent === NONE || !sheet.shows(search.layerOf[parent])) continue;
    const edge = edgeFromParent(sheet, cell, parent);
    byKind[edge ? "tree" : "jump"].push([search.cell(parent), cell, edge]);
  }
  drawByKind(pen, byKind, (from, to, edge) => addMove(sheet, from, to, edge));
}

function drawLift(sheets, cell, fromLayer, toLayer) {
  if (fromLayer === toLayer) return;
  const [from, to] = [fromLayer, toLayer].map((layer) => sheets.find((sheet) => sheet.layer === layer));
  if (!from || !to) return;
  const { pen, size } = from, ends = [from.centre(cell), to.centre(cell)];
  pen.context.beginPath();
  pen.link(...ends, true);
  pen.head(bowPoint(...ends, size), ends[1], Math.max(10, 0.36 * size), Math.max(7, 0.18 * size));
  pen.line("lift");
}

// Joins the layers wherever a key is taken. If the other layer is not shown, it is named.
function drawKeyLifts(sheet, sheets) {
  const { graph, layer, size } = sheet;
  for (const index of layer === null ? [] : sheet.scene.ground.features.keys()) {
    const key = graph.cell(index);
    if (!isKey(graph.tile(key)) || graph.admits(key, layer)) continue;
    const neighbours = graph.movesFrom(key).map(({ to }) => to).filter((cell) => graph.hasNode(cell, layer));
    const reached = new Set(neighbours.map((cell) => graph.edgeBetween(cell, layer, key)?.layer).filter(Boolean));
    for (const next of reached) drawLift(sheets, key, layer, next);
    if (reached.size === 0 || sheets.length > 1) continue;
    const [x, y] = sheet.centre(key), words = `to ${keysName([...reached][0].keys)}`;
    const half = sheet.pen.widthOf(words) / 2 + 2, { width } = sheet.frame;
    if (x < 0 || x > width) continue;
    sheet.notes.push([clamp(x, half, width - half), y + Math.max(15, 0.14 * size + 8), words, COLOUR.crossing]);
  }
}

function drawRoute(sheets, { cells, layers, moves }, kind) {
  const { pen, size } = sheets[0];
  const aside = kind === "best" ? 0.2 * size : 0; // so that it shows beside the wrong one
  if (cells.length < 2) return;
  pen.context.translate(aside, aside);
  pen.context.beginPath();
  for (let at = 1; at < cells.length; at++) {
    const sheet = sheets.find((each) => each.shows(layers[at - 1]));
    if (sheet) addMove(sheet, cells[at - 1], cells[at], moves[at]);
  }
  pen.line(kind);
  pen.context.translate(-aside, -aside);
  for (let at = 1; at < cells.length; at++) drawLift(sheets, cells[at], layers[at - 1], layers[at]);
}

// The lifts of the step that was just played, and of the edges out of the selected node.
function drawLiftsInFocus(sheets) {
  const { search, graph, scene: { selected } } = sheets[0], step = search.current;
  if (step !== NONE && search.parent[step] !== NONE) {
    const state = search.state[step];
    drawLift(sheets, search.cell(state), search.layerOf[search.parent[step]], search.layerOf[state]);
  }
  if (!selected || !graph.hasNode(selected.cell, selected.layer)) return;
  for (const { to, layer } of graph.edgesFrom(selected.cell, selected.layer)) {
    drawLift(sheets, to, selected.layer, layer);
  }
}
