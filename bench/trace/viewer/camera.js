// The pan and zoom that all map views share. A sheet is one copy of the map: there is one for each
// layer that is shown. Positions are measured in cells, from the corner of the first sheet.

const LARGEST_FITTED_CELL = 110; // pixels
const LARGEST_CELL = 180; // room for every digit of a double
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

class Camera {
  constructor(world) {
    this.world = world;
    this.layOut([null]);
    this.fit();
  }

  layOut(layers) {
    const { rows, cols } = this.world;
    const margin = Math.max(0.5, Math.min(1, Math.max(rows, cols) / 16), Math.max(rows, cols) / 60);
    const heading = layers[0] !== null ? Math.max(0.7, Math.max(rows, cols) / (layers.length > 1 ? 6 : 16)) : 0;
    const [wide, high] = [cols + margin, rows + margin + heading];
    const across = clamp(Math.round(Math.sqrt((layers.length * high) / wide)), 1, layers.length);
    this.sheets = layers.map((layer, index) => ({
      layer,
      x: (index % across) * wide + margin,
      y: Math.floor(index / across) * high + margin + heading,
    }));
    this.width = across * wide + margin;
    this.height = Math.ceil(layers.length / across) * high + margin;
  }

  // Shows other layers, with the same part of the map in the middle and at the same size.
  show(layers) {
    const before = this.nearestSheet(this.x, this.y);
    this.layOut(layers);
    if (this.size === 0) return this.fit();
    const after = this.sheetOf(before.layer);
    this.x += after.x - before.x;
    this.y += after.y - before.y;
  }

  fit() {
    this.size = 0; // of a cell in pixels, unless the whole map fits with larger ones
    [this.x, this.y] = [this.width / 2, this.height / 2];
  }

  sheetOf(layer) {
    return this.sheets.find((each) => each.layer === layer) ?? this.sheets[0];
  }

  nearestSheet(x, y) {
    const away = (sheet) => Math.hypot(sheet.x + this.world.cols / 2 - x, sheet.y + this.world.rows / 2 - y);
    return this.sheets.reduce((best, sheet) => (away(sheet) < away(best) ? sheet : best));
  }

  // For a canvas of this size: a cell's size in pixels, the position in the middle, and the pixel of
  // position 0, 0. The camera's own position is left alone, so a canvas that grows and shrinks gets it back.
  frame({ width, height }) {
    const fitted = Math.min(width / this.width, height / this.height, LARGEST_FITTED_CELL);
    const size = Math.max(fitted, this.size);
    const within = (place, reach, whole) => (2 * reach >= whole ? whole / 2 : clamp(place, reach, whole - reach));
    const [x, y] = [within(this.x, width / size / 2, this.width), within(this.y, height / size / 2, this.height)];
    return { width, height, size, fitted, x, y, left: width / 2 - x * size, top: height / 2 - y * size };
  }

  // In pixels.
  panBy(right, down, extent) {
    if (this.size === 0) return;
    const { x, y, size } = this.frame(extent);
    [this.x, this.y] = [x + right / size, y + down / size];
  }

  // The point of the map that is under the pixel stays under it.
  zoomBy(factor, extent, [pixelX, pixelY] = [extent.width / 2, extent.height / 2]) {
    const { x, y, size, fitted } = this.frame(extent);
    this.size = Math.min(size * factor, LARGEST_CELL);
    if (this.size <= fitted) return this.fit();
    const shift = 1 / size - 1 / this.size;
    [this.x, this.y] = [x + (pixelX - extent.width / 2) * shift, y + (pixelY - extent.height / 2) * shift];
  }

  // The position of the middle of a place, which is a cell and a layer.
  position({ cell: [row, col], layer }) {
    const sheet = this.sheetOf(layer);
    return [sheet.x + col + 0.5, sheet.y + row + 0.5];
  }

  centreOn(place) {
    if (this.size > 0) [this.x, this.y] = this.position(place);
  }

  sees(place, extent) {
    const [x, y] = this.position(place), frame = this.frame(extent);
    return Math.abs(x - frame.x) + 0.5 <= frame.width / frame.size / 2 &&
           Math.abs(y - frame.y) + 0.5 <= frame.height / frame.size / 2;
  }

  nearestPlace(x, y) {
    const sheet = this.nearestSheet(x, y), { rows, cols } = this.world;
    const cell = [clamp(Math.floor(y - sheet.y), 0, rows - 1), clamp(Math.floor(x - sheet.x), 0, cols - 1)];
    return { cell, layer: sheet.layer };
  }

  // Null between the sheets and around them.
  placeAt(x, y) {
    const { rows, cols } = this.world;
    const sheet = this.sheets.find((each) => x >= each.x && x < each.x + cols && y >= each.y && y < each.y + rows);
    return sheet ? { cell: [Math.floor(y - sheet.y), Math.floor(x - sheet.x)], layer: sheet.layer } : null;
  }

  placeUnder([pixelX, pixelY], extent) {
    const { size, left, top } = this.frame(extent);
    return this.placeAt((pixelX - left) / size, (pixelY - top) / size);
  }

  // The next place in a direction, on this sheet or another; at the border, the same one.
  placeBeside(place, [down, right]) {
    const [x, y] = this.position(place);
    for (let far = 1; far < Math.max(this.width, this.height); far++) {
      const found = this.placeAt(x + right * far, y + down * far);
      if (found) return found;
    }
    return place;
  }
}
