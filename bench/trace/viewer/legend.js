// The legend. It gains an entry when a mark is first drawn.

const LEGEND_SIZE = 26;

function legendEntries() {
  const middle = LEGEND_SIZE / 2, [left, right] = [[3, middle], [LEGEND_SIZE - 3, middle]];
  const mark = (name, ...more) => (pen) => pen[name](middle, middle, ...more);
  const letters = (words) => mark("text", words, 13, COLOUR.ink);
  const parent = (isElsewhere) => (pen) => new Pen(pen.context, 60).parent(-15, middle, 0, isElsewhere);
  const line = (kind, hasHead = false) => (pen) => {
    pen.link(left, right);
    if (hasHead) pen.head(left, right, 0, 6);
    pen.line(kind);
  };
  return {
    wall: ["wall", mark("wall")],
    start: ["start", mark("endpoint", "S")],
    goal: ["goal", mark("endpoint", "G")],
    key: ["key", mark("feature", TILE.key, "K")],
    door: ["door", mark("feature", TILE.door, "D")],
    openDoor: ["door whose key is held", mark("feature", TILE.door, "D", true)],
    refill: ["refill", mark("feature", TILE.refill, "+")],
    teleporter: ["teleporter", line("teleporter")],
    cost: ["cost of the cell", letters("\u00d72")],
    dear: ["a dearer cell", mark("square", COLOUR.dear)],
    frontier: ["frontier", mark("frontier")],
    expanded: ["expanded", mark("expanded")],
    expandedWall: ["an expanded wall", mark("square", brokenWallColour())],
    unreached: ["not reached so far", mark("unreached")],
    unobserved: ["a node, not observed", mark("unobserved")],
    brokenWall: ["a wall that a break can enter", mark("brokenWall")],
    tooLong: ["too many digits: zoom in, or select it", letters("\u2026")],
    parent: ["points to the parent", parent(false)],
    parentElsewhere: ["to a parent in another layer", parent(true)],
    jump: ["to a parent that no edge joins", line("jump")],
    oneWay: ["one-way edge", line("oneWay", true)],
    conditional: ["edge only with a key or a break", line("conditional")],
    crossing: ["edge into another layer", line("crossing", true)],
    lift: ["the same cell, in the layer reached", line("lift", true)],
    current: ["this step", mark("current")],
    selected: ["selected", mark("selected")],
    path: ["path", line("path")],
    wrong: ["wrong path", line("wrong")],
    best: ["an optimal path", line("best")],
    fault: ["the move at fault", mark("fault")],
  };
}

function drawLegend(list) {
  list.replaceChildren();
  for (const [key, [name, draw]] of Object.entries(legendEntries())) {
    if (!marksDrawn.has(key)) continue;
    const canvas = Object.assign(document.createElement("canvas"), { width: 2 * LEGEND_SIZE, height: 2 * LEGEND_SIZE });
    const context = canvas.getContext("2d");
    context.scale(2, 2);
    draw(new Pen(context, LEGEND_SIZE));
    list.appendChild(document.createElement("li")).append(canvas, name);
  }
}
