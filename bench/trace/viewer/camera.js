// The pan and zoom that all map views share. A sheet is one copy of the map: there is one for each
// layer that is shown. Positions are measured in cells, from the corner of the first sheet.

const LARGEST_CELL = 110; // pixels
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

class Camera {
  constructor(world) {
    this.world = world;
    this.show([null]);
  }

  // Takes the names of layers; null stands for all layers merged.
  show(layerNames) {
    const { rows, cols } = this.world;
    const margin = Math.max(0.5, Math.min(1, Math.max(rows, cols) / 16), Math.max(rows, cols) / 60);
    const heading = layerNames.length > 1 ? Math.max(0.7, Math.max(rows, cols) / 7) : 0;
    const [wide, high] = [cols + margin, rows + margin + heading];
    const across = clamp(Math.round(Math.sqrt((layerNames.length * high) / wide)), 1, layerNames.length);
    this.sheets = layerNames.map((layer, index) => ({
      layer,
      x: (index % across) * wide + margin,
      y: Math.floor(index / across) * high + margin + heading,
    }));
    this.width = across * wide + margin;
    this.height = Math.ceil(layerNames.length / across) * high + margin;
    this.fit();
  }

  fit() {
    this.zoom = 1;
    [this.x, this.y] = [this.width / 2, this.height / 2];
  }

  // For a canvas of this size: a cell's size in pixels, and the pixel of position 0, 0.
  frame({ width, height }) {
    const size = Math.min(width / this.width, height / this.height, LARGEST_CELL) * this.zoom;
    return { width, height, size, left: width / 2 - this.x * size, top: height / 2 - this.y * size };
  }

  moveTo(x, y, extent) {
    const { width, height, size } = this.frame(extent);
    const within = (place, reach, whole) => (2 * reach >= whole ? whole / 2 : clamp(place, reach, whole - reach));
    this.x = within(x, width / size / 2, this.width);
    this.y = within(y, height / size / 2, this.height);
  }

  // The point of the map that is under the pixel stays under it.
  zoomBy(factor, extent, [pixelX, pixelY] = [extent.width / 2, extent.height / 2]) {
    const before = this.frame(extent);
    this.zoom = Math.max(1, this.zoom * Math.min(factor, LARGEST_CELL / before.size));
    const shift = 1 / before.size - 1 / this.frame(extent).size;
    this.moveTo(this.x + (pixelX - extent.width / 2) * shift, this.y + (pixelY - extent.height / 2) * shift, extent);
  }

  // Moves only if the cell is out of sight.
  reveal([row, col], layer, extent) {
    const sheet = this.sheets.find((each) => each.layer === layer) ?? this.sheets[0];
    const [x, y] = [sheet.x + col + 0.5, sheet.y + row + 0.5];
    const { width, height, size } = this.frame(extent);
    const seen = Math.abs(x - this.x) + 0.5 < width / size / 2 && Math.abs(y - this.y) + 0.5 < height / size / 2;
    if (!seen) this.moveTo(x, y, extent);
  }

  cellAt([pixelX, pixelY], extent) {
    const { size, left, top } = this.frame(extent);
    for (const { layer, x, y } of this.sheets) {
      const [row, col] = [Math.floor((pixelY - top) / size - y), Math.floor((pixelX - left) / size - x)];
      if (row >= 0 && row < this.world.rows && col >= 0 && col < this.world.cols) return { row, col, layer };
    }
    return null;
  }
}
