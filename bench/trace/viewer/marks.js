// How each thing is drawn, on the map and in the legend. Each has its own shape or letter;
// the colours, after Okabe and Ito, say nothing more. A mark is centred on x, y in a cell of `size`.

const COLOUR = {
  ink: "#1b1f24", faint: "#57606a", margin: "#f6f8fa",
  floor: "#ffffff", rule: "#c4ccd4", wall: "#3a4048", hatch: "#9aa3ad",
  frontier: "#f5b83d", expanded: "#a9d6f2", parent: "#005a9c",
  path: "#009e73", wrong: "#d55e00", best: "#7b3f9e", teleporter: "#b5538a",
};
const NODE_RADIUS = 0.27;

class Pen {
  constructor(context, size) {
    this.context = context;
    this.size = size;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.lineJoin = "round";
  }

  // Widths and dashes are shares of a cell.
  stroke(colour, width, dashes = null) {
    const { context, size } = this;
    context.strokeStyle = colour;
    context.lineWidth = Math.max(1, width * size);
    if (dashes) context.setLineDash(dashes.map((dash) => Math.max(3, dash * size)));
    context.stroke();
    if (dashes) context.setLineDash([]);
  }

  fill(colour) {
    this.context.fillStyle = colour;
    this.context.fill();
  }

  outline(x, y, corners) {
    this.context.beginPath();
    for (const [right, down] of corners) this.context.lineTo(x + right * this.size, y + down * this.size);
    this.context.closePath();
  }

  circle(x, y, radius) {
    this.context.beginPath();
    this.context.arc(x, y, radius * this.size, 0, 2 * Math.PI);
  }

  square(x, y, colour) {
    this.context.fillStyle = colour;
    this.context.fillRect(x - this.size / 2, y - this.size / 2, this.size, this.size);
  }

  text(x, y, words, height, colour = COLOUR.ink, width = 0.52) {
    const font = `600 ${Math.round(Math.max(9, height * this.size))}px system-ui, sans-serif`;
    if (font !== this.font) this.context.font = this.font = font;
    this.context.fillStyle = colour;
    this.context.fillText(words, x, y + 1, Math.max(12, width * this.size));
  }

  // Adds to the current path: straight, or bowed for a link between cells that are not side by side.
  link([fromX, fromY], [toX, toY], bowed = false) {
    this.context.moveTo(fromX, fromY);
    if (!bowed) this.context.lineTo(toX, toY);
    else this.context.quadraticCurveTo(...bowPoint([fromX, fromY], [toX, toY], this.size), toX, toY);
  }

  wall(x, y) {
    this.square(x, y, COLOUR.wall);
    this.text(x, y, "#", 0.4, COLOUR.hatch);
  }

  node(x, y) {
    this.circle(x, y, 0.13);
    this.fill(COLOUR.floor);
    this.stroke(COLOUR.wall, 0.015);
  }

  frontier(x, y) {
    this.outline(x, y, [[0, -0.37], [0.37, 0], [0, 0.37], [-0.37, 0]]);
    this.fill(COLOUR.frontier);
    this.stroke(COLOUR.ink, 0.02);
  }

  expanded(x, y) {
    this.circle(x, y, NODE_RADIUS);
    this.fill(COLOUR.expanded);
    this.stroke(COLOUR.parent, 0.015);
  }

  // An arrowhead just outside the node, pointing along `angle`.
  parent(x, y, angle) {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const corners = [[0.55, 0], [0.38, 0.09], [0.38, -0.09]];
    this.outline(x, y, corners.map(([out, side]) => [out * cos - side * sin, out * sin + side * cos]));
    this.fill(COLOUR.parent);
  }

  current(x, y) {
    const side = Math.max(10, this.size * 0.94);
    this.context.beginPath();
    this.context.rect(x - side / 2, y - side / 2, side, side);
    this.stroke(COLOUR.ink, Math.max(0.04, 2 / this.size));
  }

  endpoint(x, y, letter) {
    const side = Math.max(15, this.size * 0.28);
    this.context.fillStyle = COLOUR.ink;
    this.context.fillRect(x - side / 2, y - side / 2, side, side);
    this.text(x, y, letter, (side * 0.8) / this.size, COLOUR.floor);
  }

  fault(x, y) {
    const arm = Math.max(7, this.size * 0.3);
    this.context.beginPath();
    this.link([x - arm, y - arm], [x + arm, y + arm]);
    this.link([x - arm, y + arm], [x + arm, y - arm]);
    this.stroke(COLOUR.floor, Math.max(0.13, 6 / this.size));
    this.stroke(COLOUR.wrong, Math.max(0.07, 3 / this.size));
  }

  // Strokes the current path as an "edge", a "teleporter", a "path", a "wrong" one or the "best".
  line(kind) {
    this.context.lineCap = kind === "path" || kind === "wrong" ? "round" : "butt";
    if (kind === "edge") this.stroke(COLOUR.hatch, 0.02);
    else if (kind === "tree") this.stroke(COLOUR.parent, 0.04);
    else if (kind === "teleporter") this.stroke(COLOUR.teleporter, Math.max(0.04, 2 / this.size), [0.05, 0.06]);
    else if (kind === "best") this.stroke(COLOUR.best, Math.max(0.05, 2 / this.size), [0.2, 0.1]);
    else this.stroke(COLOUR[kind], Math.max(0.22, 3 / this.size));
    this.context.lineCap = "butt";
  }
}

// The control point of a bowed link: the same whichever end comes first.
function bowPoint([fromX, fromY], [toX, toY], size) {
  const side = fromX < toX || (fromX === toX && fromY < toY) ? 1 : -1;
  const bow = (side * 0.9 * size) / (Math.hypot(toX - fromX, toY - fromY) || 1);
  return [(fromX + toX) / 2 + (toY - fromY) * bow, (fromY + toY) / 2 - (toX - fromX) * bow];
}

function drawLegend(list, { world, searches }) {
  const SIZE = 26, MIDDLE = SIZE / 2;
  const mark = (name, ...more) => (pen) => pen[name](MIDDLE, MIDDLE, ...more);
  const letter = (words) => mark("text", words, 0.55, COLOUR.ink, 1);
  const line = (kind) => (pen) => {
    pen.link([3, MIDDLE], [SIZE - 3, MIDDLE]);
    pen.line(kind);
  };
  const anyWrong = searches.some((search) => search.wrong);
  const entries = [
    ["wall", mark("wall")],
    ["start", mark("endpoint", "S")],
    ["goal", mark("endpoint", "G")],
    ["frontier, with its distance", mark("frontier")],
    ["expanded", mark("expanded")],
    ["points to the parent", (pen) => new Pen(pen.context, 60).parent(-15, MIDDLE, 0)],
    ["this step", mark("current")],
    ["path", line("path")],
    anyWrong && ["wrong path", line("wrong")],
    anyWrong && ["an optimal path", line("best")],
    searches.some((search) => search.fault) && ["the move at fault", mark("fault")],
    world.teleporters.length > 0 && ["teleporter", line("teleporter")],
    world.costs && ["cost of the cell", letter("\u00d72")],
    world.tiles.some((tile) => tile >= TILE.key) && ["key and door", letter("K D")],
    world.tiles.includes(TILE.refill) && ["refill", letter("+")],
  ];
  for (const [name, draw] of entries.filter(Boolean)) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2 * SIZE, height: 2 * SIZE });
    const context = canvas.getContext("2d");
    context.scale(2, 2);
    draw(new Pen(context, SIZE));
    list.appendChild(document.createElement("li")).append(canvas, name);
  }
}
