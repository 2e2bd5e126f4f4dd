// How each thing is drawn, on the map and in the legend. Each has its own shape or letter;
// the colours, which viewer.css sets, say nothing more. A mark is centred on x, y in a cell of `size`.

const COLOUR = {};
const COLOUR_NAMES = ["ink", "faint", "margin", "floor", "dear", "rule", "wall", "hatch", "edge", "frontier",
                      "expanded", "number", "parent", "path", "wrong", "best", "teleporter", "crossing", "refill"];
// For each kind of key. White letters can be read on all of them.
const KEY_COLOURS = ["#b3005e", "#00695c", "#6a3dc8", "#8a5a00", "#1558c0", "#b3380a", "#4d6b00", "#55606e"];
const SMALLEST_TEXT = 10; // pixels

// Widths and dashes are shares of a cell, and `least` is the least width in pixels.
const LINES = {
  edge: { colour: "edge", width: 0.02 },
  oneWay: { colour: "edge", width: 0.02 },
  conditional: { colour: "crossing", width: 0.03, least: 1.5, dashes: [0.07, 0.07] },
  crossing: { colour: "crossing", width: 0.025 },
  lift: { colour: "crossing", width: 0.04, least: 2 },
  tree: { colour: "parent", width: 0.04, least: 1.5 },
  jump: { colour: "parent", width: 0.02, dashes: [0.04, 0.1] },
  teleporter: { colour: "teleporter", width: 0.04, least: 2, dashes: [0.05, 0.06] },
  path: { colour: "path", width: 0.22, least: 3, cap: "round" },
  wrong: { colour: "wrong", width: 0.22, least: 3, cap: "round" },
  best: { colour: "best", width: 0.05, least: 2, dashes: [0.2, 0.1] },
};

// The legend explains what has been drawn, and nothing else.
const marksDrawn = new Set();

function readColours() {
  const style = getComputedStyle(document.documentElement);
  for (const name of COLOUR_NAMES) COLOUR[name] = style.getPropertyValue(`--${name}`).trim();
}

const tileColour = (tile) => (tile === TILE.refill ? COLOUR.refill : KEY_COLOURS[tile % KEY_KINDS]);

// The control point of a bowed link: the same whichever end comes first.
function bowPoint([fromX, fromY], [toX, toY], size) {
  const side = fromX < toX || (fromX === toX && fromY < toY) ? 1 : -1;
  const bow = (side * 0.9 * size) / (Math.hypot(toX - fromX, toY - fromY) || 1);
  return [(fromX + toX) / 2 + (toY - fromY) * bow, (fromY + toY) / 2 - (toX - fromX) * bow];
}

class Pen {
  constructor(context, size) {
    this.context = context;
    this.size = size;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.lineJoin = "round";
  }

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
    this.context.arc(x, y, Math.max(1.5, radius * this.size), 0, 2 * Math.PI);
  }

  square(x, y, colour, side = this.size) {
    this.context.fillStyle = colour;
    this.context.fillRect(x - side / 2, y - side / 2, side, side);
  }

  // In pixels, as is the radius of the corners.
  box(x, y, width, height, radius) {
    this.context.beginPath();
    this.context.roundRect(x - width / 2, y - height / 2, width, height, radius);
  }

  // ---- Text, whose height is in pixels

  setFont(height) {
    const pixels = Math.floor(Math.max(SMALLEST_TEXT, height));
    if (pixels !== this.fontPixels) this.context.font = `600 ${pixels}px system-ui, sans-serif`;
    this.fontPixels = pixels;
  }

  widthOf(words, height = SMALLEST_TEXT) {
    this.setFont(height);
    return this.context.measureText(words).width;
  }

  text(x, y, words, height, colour) {
    this.setFont(height);
    this.context.fillStyle = colour;
    this.context.fillText(words, x, y + 1);
  }

  // Text on a patch, so that it can be read over anything.
  tag(x, y, words, height, colour, ground = COLOUR.margin) {
    const [wide, high] = [this.widthOf(words, height) + 3, Math.max(SMALLEST_TEXT, height) + 1];
    this.context.fillStyle = ground;
    this.context.fillRect(x - wide / 2, y - high / 2, wide, high);
    this.text(x, y, words, height, colour);
  }

  // A number is shown whole or not at all, since a part of it could pass for another. False if it is not shown.
  distance(x, y, digits, ground) {
    const { size } = this, width = this.widthOf(digits), fits = width <= 0.9 * size;
    const height = Math.min(0.25 * size, (SMALLEST_TEXT * 0.5 * size) / width);
    if (!fits) marksDrawn.add("tooLong");
    if (fits && height < SMALLEST_TEXT) this.tag(x, y, digits, height, COLOUR.number, ground);
    else this.text(x, y, fits ? digits : "\u2026", height, COLOUR.number);
    return fits;
  }

  // ---- Lines: links are added to the current path, and `line` strokes them

  // Straight, or bowed for a link between cells that are not side by side.
  link(from, to, bowed = false) {
    this.context.moveTo(...from);
    if (!bowed) this.context.lineTo(...to);
    else this.context.quadraticCurveTo(...bowPoint(from, to, this.size), ...to);
  }

  // An open arrowhead that points from `from` at `to`, and stops `gap` pixels short.
  head([fromX, fromY], [toX, toY], gap, arm = Math.max(2.5, 0.1 * this.size)) {
    const angle = Math.atan2(fromY - toY, fromX - toX);
    const [x, y] = [toX + gap * Math.cos(angle), toY + gap * Math.sin(angle)];
    for (const turn of [-0.55, 0.55]) {
      this.link([x, y], [x + arm * Math.cos(angle + turn), y + arm * Math.sin(angle + turn)]);
    }
  }

  line(kind) {
    const { colour, width, least = 1, dashes, cap = "butt" } = LINES[kind];
    marksDrawn.add(kind);
    this.context.lineCap = cap;
    this.stroke(COLOUR[colour], Math.max(width, least / this.size), dashes);
    this.context.lineCap = "butt";
  }

  // ---- Marks

  wall(x, y) {
    marksDrawn.add("wall");
    this.square(x, y, COLOUR.wall);
    this.text(x, y, "#", 0.4 * this.size, COLOUR.hatch);
  }

  brokenWall(x, y) {
    marksDrawn.add("brokenWall");
    this.square(x, y, COLOUR.wall, 0.5 * this.size);
  }

  unreached(x, y) {
    marksDrawn.add("unreached");
    this.circle(x, y, 0.13);
    this.fill(COLOUR.floor);
    this.stroke(COLOUR.faint, 0.015);
  }

  unobserved(x, y) {
    marksDrawn.add("unobserved");
    this.circle(x, y, 0.09);
    this.fill(COLOUR.faint);
  }

  frontier(x, y) {
    this.outline(x, y, [[0, -0.37], [0.37, 0], [0, 0.37], [-0.37, 0]]);
    this.fill(COLOUR.frontier);
    this.stroke(COLOUR.number, 0.02);
  }

  expanded(x, y) {
    this.circle(x, y, 0.27);
    this.fill(COLOUR.expanded);
    this.stroke(COLOUR.parent, 0.015);
  }

  // An arrowhead just outside the node, pointing along `angle`. It is hollow for a parent in another layer.
  parent(x, y, angle, isElsewhere = false) {
    marksDrawn.add(isElsewhere ? "parentElsewhere" : "parent");
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const corners = [[0.55, 0], [0.38, 0.09], [0.38, -0.09]];
    this.outline(x, y, corners.map(([out, side]) => [out * cos - side * sin, out * sin + side * cos]));
    this.fill(isElsewhere ? COLOUR.floor : COLOUR.parent);
    if (isElsewhere) this.stroke(COLOUR.parent, 0.02);
  }

  current(x, y) {
    const side = Math.max(10, this.size * 0.94);
    this.box(x, y, side, side, 0);
    this.stroke(COLOUR.ink, Math.max(0.04, 2 / this.size));
  }

  selected(x, y) {
    marksDrawn.add("selected");
    const side = Math.max(14, this.size);
    this.box(x, y, side, side, side / 5);
    this.stroke(COLOUR.ink, 2 / this.size, [0.06, 0.06]);
  }

  endpoint(x, y, letter) {
    const side = Math.max(15, this.size * 0.28);
    this.square(x, y, COLOUR.floor, side + 2);
    this.square(x, y, COLOUR.ink, side);
    this.text(x, y, letter, side * 0.8, COLOUR.floor);
  }

  // A key is round and a door square, and neither shrinks below its letter. An open door is hollow.
  feature(x, y, tile, name, isOpen = false) {
    marksDrawn.add(isOpen ? "openDoor" : isDoor(tile) ? "door" : isKey(tile) ? "key" : "refill");
    const height = Math.max(14, this.size * 0.28), colour = tileColour(tile);
    this.box(x, y, Math.max(height, this.widthOf(name, height * 0.75) + 4), height, isDoor(tile) ? 0 : height / 2);
    this.fill(isOpen ? "#ffffff" : colour);
    this.stroke(isOpen ? colour : "#ffffff", (isOpen ? 1.5 : 1) / this.size);
    this.text(x, y, name, height * 0.75, isOpen ? colour : "#ffffff");
  }

  fault(x, y) {
    marksDrawn.add("fault");
    const arm = Math.max(7, this.size * 0.3);
    this.context.beginPath();
    this.link([x - arm, y - arm], [x + arm, y + arm]);
    this.link([x - arm, y + arm], [x + arm, y - arm]);
    this.stroke(COLOUR.floor, Math.max(0.13, 6 / this.size));
    this.stroke(COLOUR.wrong, Math.max(0.07, 3 / this.size));
  }
}
