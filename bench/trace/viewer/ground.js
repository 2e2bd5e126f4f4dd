// The map as one image, with a pixel for each cell. It stands in for the shapes when cells are small.

const SHADES = 56;

const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

// A "#rrggbb" colour as one pixel of an ImageData.
const packed = (colour) => new Uint32Array(Uint8Array.of(...channels(colour), 255).buffer)[0];

function mixed(from, to, share) {
  const blend = (value, at) => Math.round(value + share * (channels(to)[at] - value));
  return "#" + channels(from).map((value, at) => blend(value, at).toString(16).padStart(2, "0")).join("");
}

// A wall that a search has entered still shows as a wall.
const brokenWallColour = () => mixed(COLOUR.wall, COLOUR.expanded, 0.35);

class Ground {
  constructor({ rows, cols, tiles, costs }) {
    const highestCost = costs?.reduce((most, cost) => Math.max(most, cost), 0) || 1;
    const shades = Array.from({ length: SHADES }, (_, shade) => mixed(COLOUR.floor, COLOUR.dear, shade / (SHADES - 1)));
    this.colours = tiles.map((tile, index) =>
      tile === TILE.wall ? COLOUR.wall : shades[costs ? Math.round((SHADES - 1) * (costs[index] / highestCost)) : 0]);
    const palette = new Map([COLOUR.wall, ...shades].map((colour) => [colour, packed(colour)]));
    this.pixels = Uint32Array.from(this.colours, (colour) => palette.get(colour));
    this.features = new Map(); // the pixels of keys, doors and refills, by the index of the cell
    tiles.forEach((tile, index) => tile > TILE.wall && this.features.set(index, packed(tileColour(tile))));
    this.image = new ImageData(cols, rows);
    this.canvas = Object.assign(document.createElement("canvas"), { width: cols, height: rows });
  }

  // Paints each cell's latest step over the map, and returns the indexes of the cells on the frontier.
  paint(search, steps) {
    const pixels = new Uint32Array(this.image.data.buffer);
    const [waiting, expanded] = [packed(COLOUR.frontier), packed(COLOUR.expanded)];
    const [wall, broken] = [packed(COLOUR.wall), packed(brokenWallColour())];
    const frontier = [];
    pixels.set(this.pixels);
    for (let index = 0; index < steps.length; index++) {
      if (steps[index] === NONE) continue;
      const waits = search.isWaiting(steps[index]);
      pixels[index] = waits ? waiting : pixels[index] === wall ? broken : expanded;
      if (waits) frontier.push(index);
    }
    for (const [index, pixel] of this.features) pixels[index] = pixel;
    this.canvas.getContext("2d").putImageData(this.image, 0, 0);
    return frontier;
  }
}
