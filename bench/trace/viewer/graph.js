// The graph that a search walks: a node for each cell in each layer, under the rules of docs/rules.md.
// A cell is [row, col]. A layer is one object for each name, and null stands for all layers in one.

const NONE = -1;
const TILE = { wall: 1, refill: 2, key: 8, door: 16 };
const KEY_KINDS = 8;
const STEPS = [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [-1, 1], [1, -1], [1, 1]];
const OPPOSITE_STEP = [1, 0, 3, 2, 7, 6, 5, 4];
const STEP_NAMES = ["up", "down", "left", "right", "up-left", "up-right", "down-left", "down-right"];

const isKey = (tile) => tile >= TILE.key && tile < TILE.door;
const isDoor = (tile) => tile >= TILE.door;
const kindBit = (tile) => 1 << tile % KEY_KINDS;
const sameCell = (a, b) => a[0] === b[0] && a[1] === b[1];

function compareLayers(a, b) {
  return a.energyUsed - b.energyUsed || a.breaksUsed - b.breaksUsed || a.keys - b.keys || a.heading - b.heading;
}

function keysName(keys) {
  const kinds = Array.from({ length: KEY_KINDS }, (_, kind) => kind + 1).filter((kind) => (keys >> (kind - 1)) & 1);
  return kinds.length === 0 ? "no key" : `${kinds.length === 1 ? "key" : "keys"} ${kinds.join("+")}`;
}

class Graph {
  constructor(world, start) {
    Object.assign(this, { world, start });
    const tiles = [...new Set(world.tiles)];
    const kinds = (isWanted) => tiles.filter(isWanted).reduce((bits, tile) => bits | kindBit(tile), 0);
    this.hasDoors = kinds(isDoor) !== 0;
    this.usefulKeys = kinds(isKey) & kinds(isDoor); // a key with no door makes no layer
    this.hasSeveralKeyKinds = (kinds(isKey) | kinds(isDoor)) > 1;
    this.layers = new Map();
    this.farEnds = new Map(); // of the teleporters, by the index of the near end
    for (const [near, far] of world.teleporters.flatMap(({ a, b }) => [[a, b], [b, a]])) {
      if (!this.farEnds.has(this.index(near))) this.farEnds.set(this.index(near), []);
      this.farEnds.get(this.index(near)).push(far);
    }
    this.firstLayer = this.layer({ keys: isKey(this.tile(start)) ? kindBit(this.tile(start)) : 0 });
    this.isLayered = this.firstLayer.name !== "";
  }

  index([row, col]) {
    return row * this.world.cols + col;
  }

  cell(index) {
    return [Math.floor(index / this.world.cols), index % this.world.cols];
  }

  contains([row, col]) {
    return row >= 0 && row < this.world.rows && col >= 0 && col < this.world.cols;
  }

  tile(cell) {
    return this.world.tiles[this.index(cell)];
  }

  layer({ keys = 0, breaksUsed = 0, energyUsed = 0, heading = 0 }) {
    const { breaks, energy, countsTurns } = this.world;
    keys &= this.usefulKeys;
    const name = [
      this.hasDoors && keysName(keys),
      breaks > 0 && `${breaks - breaksUsed} ${breaks - breaksUsed === 1 ? "break" : "breaks"} left`,
      energy !== null && `energy ${energy - energyUsed}`,
      countsTurns && (heading === 0 ? "no heading" : `heading ${STEP_NAMES[heading - 1] ?? heading}`),
    ].filter(Boolean).join(", ");
    if (!this.layers.has(name)) this.layers.set(name, { name, keys, breaksUsed, energyUsed, heading, next: [] });
    return this.layers.get(name);
  }

  // The moves out of a cell, whatever stands at their ends. A teleporter's `step` is NONE.
  movesFrom(cell) {
    const { rows, cols, steps } = this.world, index = this.index(cell), moves = [];
    STEPS.forEach(([down, right], step) => {
      if (!((steps[index] >> step) & 1)) return;
      const beyond = [cell[0] + down, cell[1] + right];
      moves.push({ to: [(beyond[0] + rows) % rows, (beyond[1] + cols) % cols], step, wraps: !this.contains(beyond) });
    });
    for (const to of this.farEnds.get(index) ?? []) moves.push({ to, step: NONE, wraps: false });
    return moves;
  }

  // The layer that a step onto a tile leads to, or false if the rules forbid it.
  advance({ keys, breaksUsed, energyUsed }, tile, step) {
    const { breaks, energy, countsTurns } = this.world;
    if (tile === TILE.wall && breaksUsed >= breaks) return false;
    if (isDoor(tile) && !(keys & kindBit(tile))) return false;
    if (energy !== null && energyUsed >= energy) return false;
    return this.layer({
      keys: isKey(tile) ? keys | kindBit(tile) : keys,
      breaksUsed: breaksUsed + (tile === TILE.wall),
      energyUsed: energy === null || tile === TILE.refill ? 0 : energyUsed + 1,
      heading: countsTurns ? step + 1 : 0,
    });
  }

  // The layer in which the most moves are open to someone on the cell.
  freestLayer(cell) {
    this.freest ??= [0, 1].map((breaksUsed) => this.layer({ keys: this.usefulKeys, breaksUsed }));
    return this.freest[this.tile(cell) === TILE.wall && this.world.breaks > 0 ? 1 : 0];
  }

  // Whether one can stand on the cell with the layer's keys, having used its breaks.
  admits(cell, { keys, breaksUsed }) {
    const tile = this.tile(cell);
    if (tile === TILE.wall) return breaksUsed > 0;
    if (isDoor(tile) || (isKey(tile) && this.usefulKeys & kindBit(tile))) return (keys & kindBit(tile)) !== 0;
    return true;
  }

  hasNode(cell, layer) {
    // One may set out from a locked door, though not from a wall.
    const isStart = sameCell(cell, this.start) && (layer === null || layer === this.firstLayer);
    if (isStart && this.tile(cell) !== TILE.wall) return true;
    if (!this.admits(cell, layer ?? this.freestLayer(cell))) return false;
    if (layer === null) return true;
    // Any other state is entered by a move, which spends energy and sets the heading.
    if (this.world.energy !== null && (layer.energyUsed === 0) !== (this.tile(cell) === TILE.refill)) return false;
    if (!this.world.countsTurns) return true;
    const back = this.movesFrom(cell).find(({ step }) => step === OPPOSITE_STEP[layer.heading - 1]);
    return back !== undefined && this.hasNode(back.to, null);
  }

  // The legal moves out of a cell in a layer, each with the `layer` that it leads to.
  edgesFrom(cell, layer) {
    const from = layer ?? this.freestLayer(cell);
    return this.movesFrom(cell).filter((move) => {
      const tile = this.tile(move.to);
      const next = (from.next[tile * (STEPS.length + 1) + move.step + 1] ??= this.advance(from, tile, move.step));
      move.layer = layer && next;
      return next;
    });
  }

  // Of two edges between the same cells, the one that stays in the layer, and then the one that does not wrap.
  edgeBetween(from, layer, to) {
    if (!this.contains(from)) return undefined;
    const rank = (edge) => 2 * (edge.layer !== layer) + edge.wraps;
    return this.edgesFrom(from, layer).filter((edge) => sameCell(edge.to, to)).sort((a, b) => rank(a) - rank(b))[0];
  }

  // A path with the layer at each cell, and the move into it if there is one. Unless the layers are known,
  // they follow from the rules, and an illegal move leaves the layer as it was.
  route(cells, knownLayers = null) {
    const layers = [knownLayers?.[0] ?? this.firstLayer], moves = [undefined];
    for (let at = 1; at < cells.length; at++) {
      const [from, to, layer] = [cells[at - 1], cells[at], layers[at - 1]];
      const edge = this.edgeBetween(from, layer, to);
      layers.push(knownLayers?.[at] ?? edge?.layer ?? layer);
      moves.push(edge ?? (this.contains(from) ? this.movesFrom(from) : []).find((move) => sameCell(move.to, to)));
    }
    return { cells, layers, moves };
  }

  // "1,2", or "1,2 [key 1]".
  nodeName(cell, layer) {
    return cell.join(",") + (layer?.name ? ` [${layer.name}]` : "");
  }
}
