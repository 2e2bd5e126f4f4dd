// Draws a search on a canvas, as a grid or as a graph, with a sheet for each layer that is shown.

class MapView {
  constructor(figure, kind, search, scene) {
    Object.assign(this, { figure, kind, search, scene });
    this.canvas = figure.querySelector("canvas");
    this.steps = []; // for each sheet, each cell's latest step
  }

  get extent() {
    return { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
  }

  clearedPen(frame) {
    const { canvas } = this, context = canvas.getContext("2d");
    const [width, height] = [frame.width, frame.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, frame.width, frame.height);
    return new Pen(context, frame.size);
  }

  draw() {
    const { camera, graph } = this.scene;
    this.canvas.style.aspectRatio = clamp(camera.width / camera.height, 0.8, 3);
    const frame = camera.frame(this.extent);
    if (!frame.width) return;
    const pen = this.clearedPen(frame);
    const sheets = camera.sheets.map((placed, at) =>
      new Sheet(placed, frame, pen, this, (this.steps[at] ??= new Int32Array(graph.world.tiles.length))));
    for (const sheet of sheets) sheet.drawGround();
    for (const sheet of sheets) this.drawLinks(sheet);
    // A path passes under nodes that hold a number, and over those that would only hide it.
    const hasNumbers = frame.size >= LEAST_SIZE.numbers;
    if (hasNumbers) this.drawRoutes(sheets);
    for (const sheet of sheets) sheet.drawNodes();
    if (!hasNumbers) this.drawRoutes(sheets);
    for (const sheet of sheets) {
      sheet.drawCosts();
      sheet.drawHighlights();
      sheet.drawEndpoints();
      sheet.drawFeatures();
      for (const [x, y, words, colour] of sheet.notes) pen.tag(x, y, words, SMALLEST_TEXT, colour);
      if (sheet.hasRulers) sheet.drawRulers();
    }
    this.drawTitles(sheets);
    this.writeCaption(sheets);
  }

  drawLinks(sheet) {
    if (this.kind === "graph") drawEdges(sheet);
    drawTeleporters(sheet);
    if (this.kind === "graph") drawTree(sheet);
  }

  // What may run from sheet to sheet.
  drawRoutes(sheets) {
    const { search, scene } = this;
    if (search.finished) drawRoute(sheets, search.route, search.wrong ? "wrong" : "path");
    if (search.finished && search.wrong) drawRoute(sheets, scene.bestRoute, "best");
    if (this.kind !== "graph") return;
    for (const sheet of sheets) drawKeyLifts(sheet, sheets);
    drawLiftsInFocus(sheets);
  }

  // Names that are wider than their sheets give way to numbers, which a line below explains.
  drawTitles(sheets) {
    const titled = sheets.filter((sheet) => sheet.layer !== null);
    const height = [13, SMALLEST_TEXT].find((tried) => titled.every((sheet) => sheet.nameFits(tried)));
    const numbered = titled.length > 1 && !height;
    titled.forEach((sheet, at) => sheet.drawTitle(numbered ? at + 1 : sheet.layer.name, height ?? SMALLEST_TEXT));
    this.figure.querySelector(".sheet-names").textContent =
      numbered ? titled.map((sheet, at) => `${at + 1}: ${sheet.layer.name}`).join(" \u00b7 ") : "";
  }

  writeCaption(sheets) {
    const [{ layer, hasShapes, graph }] = sheets;
    let caption = this.kind === "grid" ? "The grid" : "The graph";
    if (graph.isLayered && layer === null) caption += ", all layers in one";
    if (!this.search.isObservedIn(layer)) caption += ": no search observed";
    else if (this.kind === "graph" && !hasShapes) caption += ": zoom in for edges";
    else if (sheets.some((sheet) => sheet.hidesNumbers)) caption += `: zoom in for ${this.search.measure}s`;
    const element = this.figure.querySelector("figcaption");
    if (element.textContent !== caption) this.canvas.ariaLabel = element.textContent = caption;
  }
}
