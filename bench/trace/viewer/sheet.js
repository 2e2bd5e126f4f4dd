// One copy of the map on a canvas, for one frame: its cells, and what the search knows of them. Of large
// cells only the visible ones are drawn, so a frame costs little on any map.

// A cell's size in pixels, from which each is drawn.
const LEAST_SIZE = { graph: 6, grid: 14, parents: 14, numbers: 26 };
const CLEAR_OF_NUMBER = 13; // pixels from the middle of a cell to a badge that hides no digit
const MAX_ENLARGED_MARKS = 600; // more than this of the frontier, or of the keys and doors, show by colour alone

class Sheet {
  constructor({ layer, x, y }, frame, pen, { kind, search, scene }, steps) {
    Object.assign(this, { layer, frame, pen, kind, search, scene, steps, graph: scene.graph, size: frame.size });
    [this.left, this.top] = [frame.left + x * frame.size, frame.top + y * frame.size];
    search.fillCells(steps, layer);
    this.hasShapes = this.size >= LEAST_SIZE[kind];
    this.cells = this.hasShapes ? this.visibleCells() : [];
    this.hidesNumbers = this.size < LEAST_SIZE.numbers;
    this.notes = []; // x, y, words and a colour, to be written over all else
  }

  shows(layer) {
    return this.layer === null || this.layer === layer;
  }

  // A cell off the map, as a wrong path may have, is drawn just over the border.
  centre([row, col]) {
    const { rows, cols } = this.graph.world;
    return [this.left + (clamp(col, -0.75, cols - 0.25) + 0.5) * this.size,
            this.top + (clamp(row, -0.75, rows - 0.25) + 0.5) * this.size];
  }

  visibleCells() {
    const { rows, cols, tiles } = this.graph.world, { width, height, size } = this.frame;
    const span = (origin, length, count) =>
      [Math.max(0, Math.floor(-origin / size) - 1), Math.min(count, Math.ceil((length - origin) / size) + 1)];
    const [[firstRow, endRow], [firstCol, endCol]] = [span(this.top, height, rows), span(this.left, width, cols)];
    const cells = [];
    for (let row = firstRow; row < endRow; row++) {
      for (let col = firstCol; col < endCol; col++) {
        const cell = [row, col], [x, y] = this.centre(cell), index = row * cols + col;
        const isNode = this.kind === "graph" && this.graph.hasNode(cell, this.layer);
        cells.push({ cell, x, y, index, isNode, step: this.steps[index], tile: tiles[index] });
      }
    }
    return cells;
  }

  drawGround() {
    if (!this.hasShapes) this.drawAsPixels();
    else if (this.kind === "grid") this.drawSquares();
    if (this.graph.world.costs) marksDrawn.add("dear");
  }

  drawAsPixels() {
    const { size, pen: { context }, scene: { ground }, graph } = this, { rows, cols } = graph.world;
    const frontier = ground.paint(this.search, this.steps);
    marksDrawn.add("wall");
    if (graph.world.breaks > 0) marksDrawn.add("expandedWall");
    context.imageSmoothingEnabled = size * devicePixelRatio < 2;
    context.drawImage(ground.canvas, this.left, this.top, cols * size, rows * size);
    if (frontier.length > MAX_ENLARGED_MARKS) return;
    const larger = new Pen(context, Math.max(9, size * 1.2));
    for (const index of frontier) larger.frontier(...this.centre(graph.cell(index)));
  }

  drawSquares() {
    const { pen, size } = this, { context } = pen;
    for (const { x, y, index, tile } of this.cells) {
      if (tile === TILE.wall) pen.wall(x, y);
      else pen.square(x, y, this.scene.ground.colours[index]);
      context.strokeStyle = COLOUR.rule;
      context.lineWidth = 1;
      context.strokeRect(x - size / 2, y - size / 2, size, size);
    }
  }

  drawNodes() {
    const { pen, search } = this, isObserved = search.isObservedIn(this.layer);
    for (const { cell, x, y, step, tile, isNode } of this.cells) {
      if (isNode && tile === TILE.wall) pen.brokenWall(x, y);
      if (step !== NONE) this.drawState(cell, x, y, step);
      else if (isNode && isObserved) pen.unreached(x, y);
      else if (isNode) pen.unobserved(x, y);
    }
  }

  drawState(cell, x, y, step) {
    const { pen, search, size } = this, parent = search.parent[step];
    const status = search.isWaiting(step) ? "frontier" : "expanded";
    pen[status](x, y);
    if (parent !== NONE && size >= LEAST_SIZE.parents) {
      pen.parent(x, y, angleToParent(this, cell, parent), !this.shows(search.layerOf[parent]));
    }
    if (size < LEAST_SIZE.numbers) return;
    if (!pen.distance(x, y, search.numbers.short(search.cost[step]), COLOUR[status])) this.hidesNumbers = true;
  }

  // A cost is shown exactly, or not at all.
  drawCosts() {
    const { pen, size } = this, { costs } = this.graph.world;
    if (!costs || size < LEAST_SIZE.numbers) return;
    for (const { x, y, index, tile } of this.cells) {
      if (tile === TILE.wall || costs[index] === 1) continue;
      const fits = pen.widthOf(`\u00d7${costs[index]}`, 0.15 * size) <= 0.8 * size;
      const words = `\u00d7${fits ? costs[index] : "\u2026"}`, width = pen.widthOf(words, 0.15 * size);
      marksDrawn.add(fits ? "cost" : "tooLong");
      pen.text(x + (0.96 * size - width) / 2, y + 0.42 * size - 4, words, 0.15 * size, COLOUR.ink);
    }
  }

  // Keys, doors and refills: in a corner of the cell where that leaves room for its distance.
  drawFeatures() {
    const { graph, layer, size } = this, { features } = this.scene.ground;
    const few = features.size <= MAX_ENLARGED_MARKS;
    const indexes = few ? features.keys() : this.cells.map(({ index }) => index).filter((index) => features.has(index));
    for (const index of indexes) {
      const cell = graph.cell(index), tile = graph.tile(cell), [x, y] = this.centre(cell);
      const isTaken = this.steps[index] !== NONE || graph.hasNode(cell, layer);
      const nudge = isTaken && size >= LEAST_SIZE.numbers ? Math.max(0.36 * size, CLEAR_OF_NUMBER) : 0;
      const kind = graph.hasSeveralKeyKinds ? (tile % KEY_KINDS) + 1 : "";
      const name = tile === TILE.refill ? "+" : (isKey(tile) ? "K" : "D") + kind;
      const isOpen = isDoor(tile) && layer !== null && graph.admits(cell, layer);
      this.pen.feature(x - nudge, y + nudge, tile, name, isOpen);
    }
  }

  // The start is on its layer alone. The goal may be reached in any.
  drawEndpoints() {
    const { pen, graph, size } = this, { start, goal } = this.scene.data;
    for (const [cell, side, letter] of [[start, -1, "S"], [goal, 1, "G"]]) {
      if (letter === "S" && !this.shows(graph.firstLayer)) continue;
      const isCrowded = size >= LEAST_SIZE.numbers || graph.tile(cell) > TILE.wall || sameCell(start, goal);
      const nudge = Math.max(size >= LEAST_SIZE.grid ? 0.34 * size : 0, isCrowded ? CLEAR_OF_NUMBER : 0);
      const [x, y] = this.centre(cell);
      pen.endpoint(x + side * nudge, y - nudge, letter);
    }
  }

  drawHighlights() {
    const { pen, search, scene: { selected } } = this, state = search.state[search.current];
    if (search.current !== NONE && this.shows(search.layerOf[state])) pen.current(...this.centre(search.cell(state)));
    if (search.finished && search.fault !== null && this.shows(search.route.layers[search.fault])) {
      pen.fault(...this.centre(search.path[search.fault]));
    }
    if (selected?.layer === this.layer) pen.selected(...this.centre(selected.cell));
  }

  get hasRulers() {
    return this.cells.length > 0 && this.size >= (this.layer === null ? LEAST_SIZE.grid : LEAST_SIZE.numbers);
  }

  // Row and column numbers: beside the map, or along the edge of the canvas once that is out of sight.
  drawRulers() {
    const { pen, size, cells: { 0: first, [this.cells.length - 1]: last } } = this, { context } = pen;
    const [wide, high] = [pen.widthOf(last.cell[0]) + 2, 14];
    const [x, y] = [Math.max(0, this.left - wide - 1), Math.max(0, this.top - high - 1)];
    context.fillStyle = COLOUR.margin;
    if (this.left < 0) context.fillRect(0, first.y - size / 2, wide, last.y - first.y + size);
    if (this.top < 0) context.fillRect(first.x - size / 2, 0, last.x - first.x + size, high);
    for (let row = first.cell[0]; row <= last.cell[0]; row++) {
      const level = this.centre([row, 0])[1];
      if (level > y + high + 3) pen.text(x + wide / 2, level, row, SMALLEST_TEXT, COLOUR.faint);
    }
    const every = Math.ceil((pen.widthOf(last.cell[1]) + 5) / size);
    for (let col = first.cell[1]; col <= last.cell[1]; col++) {
      if (col % every === 0) pen.text(this.centre([0, col])[0], y + high / 2, col, SMALLEST_TEXT, COLOUR.faint);
    }
  }

  nameFits(height) {
    return this.pen.widthOf(this.layer.name, height) <= (this.graph.world.cols + 0.3) * this.size;
  }

  // Above the sheet, or above as much of it as can be seen.
  drawTitle(words, height) {
    const { size, frame, pen } = this, { rows, cols } = this.graph.world;
    const [left, right] = [Math.max(0, this.left), Math.min(frame.width, this.left + cols * size)];
    if (left >= right || this.top + rows * size < 0) return;
    const y = this.top - (this.hasRulers ? 23 : 9);
    pen.tag((left + right) / 2, y < 8 && this.top < 0 ? 23 : Math.max(y, 8), words, height, COLOUR.ink);
  }
}
