// Draws a search on a canvas, as a grid or as a graph. Small cells become the pixels of one image, and
// of large cells only the visible ones are drawn, so a frame costs little on any map.

const TILE = { wall: 1, refill: 2, key: 8, door: 16 };
const MIN_SIZE_FOR_SHAPES = 14; // a cell's size in pixels
const MIN_SIZE_FOR_NUMBERS = 26;
const MAX_ZOOMED_OUT_DIAMONDS = 600; // a larger frontier is shown by its colour alone

// A "#rrggbb" colour as one pixel of an ImageData.
function packed(colour) {
  const bytes = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...bytes, 255).buffer)[0];
}

// Cells that cost more are darker.
function groundColours({ tiles, costs }) {
  const highestCost = costs?.reduce((most, cost) => Math.max(most, cost), 0) || 1;
  const greys = Array.from({ length: 56 }, (_, shade) => "#" + (255 - shade).toString(16).repeat(3));
  return tiles.map((tile, cell) =>
    tile === TILE.wall ? COLOUR.wall : greys[costs ? Math.round((55 * costs[cell]) / highestCost) : 0]);
}

class MapView {
  constructor(figure, kind, search, camera, data) {
    Object.assign(this, { kind, search, camera, data, world: data.world });
    this.canvas = figure.querySelector("canvas");
    this.caption = figure.querySelector("figcaption");
    this.context = this.canvas.getContext("2d");
    this.steps = new Int32Array(this.world.tiles.length); // each cell's latest step, on the sheet being drawn
    this.ground = groundColours(this.world);
    const palette = new Map([...new Set(this.ground)].map((colour) => [colour, packed(colour)]));
    this.groundPixels = Uint32Array.from(this.ground, (colour) => palette.get(colour));
    this.image = new ImageData(this.world.cols, this.world.rows);
    this.offscreen = Object.assign(document.createElement("canvas"),
                                   { width: this.world.cols, height: this.world.rows });
    this.hasSeveralKeyKinds = this.world.tiles.some((tile) => tile > TILE.key && tile !== TILE.door);
  }

  get extent() {
    return { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
  }

  draw() {
    const { canvas, context } = this;
    canvas.style.aspectRatio = clamp(this.camera.width / this.camera.height, 0.8, 3);
    const frame = this.camera.frame(this.extent);
    if (!frame.size) return;
    const [width, height] = [frame.width, frame.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, frame.width, frame.height);
    this.pen = new Pen(context, frame.size);
    for (const sheet of this.camera.sheets) this.drawSheet(sheet, frame);

    const name = this.kind === "grid" ? "The grid" : "The graph";
    const hint = this.kind === "grid" ? "distances and parents" : "nodes and edges";
    const needed = this.kind === "grid" ? MIN_SIZE_FOR_NUMBERS : MIN_SIZE_FOR_SHAPES;
    const caption = frame.size < needed ? `${name}: zoom in for ${hint}` : name;
    if (this.caption.textContent !== caption) canvas.ariaLabel = this.caption.textContent = caption;
  }

  drawSheet({ layer, x, y }, frame) {
    const { pen, search } = this;
    [this.left, this.top] = [frame.left + x * frame.size, frame.top + y * frame.size];
    search.fillCells(this.steps, layer);
    const cells = frame.size >= MIN_SIZE_FOR_SHAPES ? this.visibleCells(frame) : null;
    if (!cells) this.drawAsPixels();
    else if (this.kind === "grid") this.drawSquares(cells);
    else this.drawEdges(cells);
    this.drawTeleporters();
    if (search.finished) this.drawAnswer(layer);
    if (cells) this.drawStates(cells);
    if (cells) this.drawLabels(cells);
    if (cells?.length) this.drawRulers(cells[0], cells.at(-1));
    if (search.finished && search.fault) pen.fault(...this.centre(search.fault));

    const state = search.state[search.current];
    if (search.current !== NONE && (layer === null || layer === search.layerName(state))) {
      pen.current(...this.centre(search.cell(state)));
    }
    const nudge = cells ? 0.34 * frame.size : 0;
    const [[startX, startY], [goalX, goalY]] = [this.centre(this.data.start), this.centre(this.data.goal)];
    pen.endpoint(startX - nudge, startY - nudge, "S");
    pen.endpoint(goalX + nudge, goalY - nudge, "G");
    if (this.camera.sheets.length > 1) {
      const { cols } = this.world;
      const [titleX, titleY] = [this.left + (cols * frame.size) / 2, this.top - (cells ? 22 : 10)];
      pen.text(titleX, titleY, layer, 13 / frame.size, COLOUR.ink, cols);
    }
  }

  // A cell off the map, as a wrong path may have, is drawn just over the border.
  centre([row, col]) {
    const { rows, cols } = this.world;
    return [this.left + (clamp(col, -0.75, cols - 0.25) + 0.5) * this.pen.size,
            this.top + (clamp(row, -0.75, rows - 0.25) + 0.5) * this.pen.size];
  }

  visibleCells({ width, height, size }) {
    const { rows, cols } = this.world;
    const span = (origin, length, count) =>
      [Math.max(0, Math.floor(-origin / size) - 1), Math.min(count, Math.ceil((length - origin) / size) + 1)];
    const [[firstRow, endRow], [firstCol, endCol]] = [span(this.top, height, rows), span(this.left, width, cols)];
    const cells = [];
    for (let row = firstRow; row < endRow; row++) {
      for (let col = firstCol; col < endCol; col++) {
        const [x, y] = this.centre([row, col]), index = row * cols + col;
        cells.push({ row, col, x, y, index, step: this.steps[index], tile: this.world.tiles[index] });
      }
    }
    return cells;
  }

  drawAsPixels() {
    const { search, steps, pen, context, world: { rows, cols } } = this;
    const pixels = new Uint32Array(this.image.data.buffer);
    const [waiting, expanded] = [packed(COLOUR.frontier), packed(COLOUR.expanded)];
    const frontier = [];
    pixels.set(this.groundPixels);
    for (let cell = 0; cell < steps.length; cell++) {
      if (steps[cell] === NONE) continue;
      const waits = search.isWaiting(steps[cell]);
      pixels[cell] = waits ? waiting : expanded;
      if (waits) frontier.push(cell);
    }
    this.offscreen.getContext("2d").putImageData(this.image, 0, 0);
    context.imageSmoothingEnabled = pen.size * devicePixelRatio < 2;
    context.drawImage(this.offscreen, this.left, this.top, cols * pen.size, rows * pen.size);
    if (frontier.length > MAX_ZOOMED_OUT_DIAMONDS) return;
    const larger = new Pen(context, Math.max(9, pen.size * 1.2));
    for (const cell of frontier) larger.frontier(...this.centre([Math.floor(cell / cols), cell % cols]));
  }

  drawSquares(cells) {
    const { pen, context } = this;
    for (const { x, y, index, tile } of cells) {
      if (tile === TILE.wall) pen.wall(x, y);
      else pen.square(x, y, this.ground[index]);
      context.strokeStyle = COLOUR.rule;
      context.lineWidth = 1;
      context.strokeRect(x - pen.size / 2, y - pen.size / 2, pen.size, pen.size);
    }
  }

  drawEdges(cells) {
    const { pen, search, context, world } = this;
    for (const { row, col, x, y, index } of cells) {
      context.beginPath();
      for (let bit = 0; bit < 9; bit++) {
        if (!((world.edges[index] >> bit) & 1)) continue;
        const [down, right] = [Math.floor(bit / 3) - 1, (bit % 3) - 1];
        const wraps = !this.contains([row + down, col + right]);
        const reach = (wraps ? 0.75 : 0.5) * pen.size;
        pen.link([x, y], [x + right * reach, y + down * reach]);
      }
      pen.line("edge");
    }
    for (const { row, col, step } of cells) {
      if (step === NONE || search.parent[step] === NONE) continue;
      context.beginPath();
      this.addMove([row, col], search.cell(search.parent[step]));
      pen.line("tree");
    }
  }

  contains([row, col]) {
    return row >= 0 && row < this.world.rows && col >= 0 && col < this.world.cols;
  }

  // The rows down and columns right of a move, the short way round a torus.
  offset(from, to) {
    const { rows, cols, torus } = this.world;
    return [rows, cols].map((side, axis) => {
      const change = to[axis] - from[axis];
      return torus && side > 2 && Math.abs(change) === side - 1 ? -Math.sign(change) : change;
    });
  }

  isTeleport(from, to) {
    const same = (a, b) => a[0] === b[0] && a[1] === b[1];
    return this.world.teleporters.some(({ a, b }) => (same(a, from) && same(b, to)) || (same(a, to) && same(b, from)));
  }

  addMove(from, to) {
    const [down, right] = this.offset(from, to);
    if (from[0] + down === to[0] && from[1] + right === to[1]) {
      this.pen.link(this.centre(from), this.centre(to), this.isTeleport(from, to));
    } else {
      this.pen.link(this.centre(from), this.centre([from[0] + down, from[1] + right]));
      this.pen.link(this.centre([to[0] - down, to[1] - right]), this.centre(to));
    }
  }

  drawTeleporters() {
    const { pen, context } = this;
    for (const { a, b, price } of this.world.teleporters) {
      const [from, to] = [this.centre(a), this.centre(b)];
      context.beginPath();
      pen.link(from, to, true);
      pen.line("teleporter");
      if (price !== 1 && pen.size >= MIN_SIZE_FOR_NUMBERS) {
        const [x, y] = bowPoint(from, to, pen.size * 0.7);
        pen.text(x, y, formatNumber(price, 3), 0.2, COLOUR.teleporter);
      }
    }
  }

  drawAnswer(layer) {
    const { search, data } = this;
    const inLayer = (at) => layer === null || !search.pathLayers || search.pathLayers[at] === layer;
    this.drawPath(search.path, search.wrong ? "wrong" : "path", inLayer);
    if (search.wrong) this.drawPath(data.best, "best", () => true);
  }

  drawPath(cells, kind, isShown) {
    const { context, pen } = this;
    const aside = kind === "best" ? 0.2 * pen.size : 0; // so that it shows beside the wrong one
    context.translate(aside, aside);
    context.beginPath();
    for (let at = 1; at < cells.length; at++) {
      if (isShown(at - 1) || isShown(at)) this.addMove(cells[at - 1], cells[at]);
    }
    pen.line(kind);
    context.translate(-aside, -aside);
  }

  angleToParent(from, to) {
    if (!this.isTeleport(from, to)) return Math.atan2(...this.offset(from, to));
    const here = this.centre(from), [x, y] = bowPoint(here, this.centre(to), this.pen.size);
    return Math.atan2(y - here[1], x - here[0]);
  }

  drawStates(cells) {
    const { pen, search } = this;
    for (const { row, col, x, y, step, tile } of cells) {
      if (step === NONE) {
        if (this.kind === "graph" && tile !== TILE.wall) pen.node(x, y);
        continue;
      }
      if (search.isWaiting(step)) pen.frontier(x, y);
      else pen.expanded(x, y);
      const parent = search.parent[step];
      if (parent !== NONE) pen.parent(x, y, this.angleToParent([row, col], search.cell(parent)));
      const cost = search.cost[step];
      if (pen.size >= MIN_SIZE_FOR_NUMBERS) pen.text(x, y, formatNumber(cost, cost < 1000 ? 3 : 6), 0.25);
    }
  }

  tileName(tile) {
    if (tile < TILE.key) return tile === TILE.refill ? "+" : "";
    return (tile < TILE.door ? "K" : "D") + (this.hasSeveralKeyKinds ? (tile % 8) + 1 : "");
  }

  drawLabels(cells) {
    const { pen, world } = this, corner = 0.33 * pen.size;
    for (const { x, y, index, tile } of cells) {
      const name = this.tileName(tile), cost = world.costs?.[index] ?? 1;
      if (name) pen.text(x - corner, y + corner, name, 0.36, COLOUR.ink, 0.36);
      if (tile === TILE.wall || pen.size < MIN_SIZE_FOR_NUMBERS) continue;
      if (cost !== 1) pen.text(x + corner, y + corner, "\u00d7" + formatNumber(cost, 3), 0.18, COLOUR.ink, 0.32);
    }
  }

  // Row and column numbers: beside the map, or along the edge of the canvas once that is out of sight.
  drawRulers(first, last) {
    const { pen, context } = this, [wide, high] = [String(last.row).length * 7 + 4, 14];
    const [x, y] = [Math.max(0, this.left - wide - 1), Math.max(0, this.top - high - 1)];
    context.fillStyle = COLOUR.margin;
    if (this.left < 0) context.fillRect(0, first.y - pen.size / 2, wide, last.y - first.y + pen.size);
    if (this.top < 0) context.fillRect(first.x - pen.size / 2, 0, last.x - first.x + pen.size, high);
    const number = (value, atX, atY) => pen.text(atX, atY, value, 10 / pen.size, COLOUR.faint, 24 / pen.size);
    for (let row = first.row; row <= last.row; row++) {
      const level = this.centre([row, 0])[1];
      if (level > y + high + 3) number(row, x + wide / 2, level);
    }
    for (let col = first.col; col <= last.col; col++) {
      if (pen.size >= MIN_SIZE_FOR_NUMBERS || col % 2 === 0) number(col, this.centre([0, col])[0], y + high / 2);
    }
  }
}
