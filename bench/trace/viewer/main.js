// Builds the page from its data, and wires up the controls.

const MAX_SHEETS = 16;
const byId = (id) => document.getElementById(id);

const data = JSON.parse(byId("data").textContent);
const searches = data.searches.map((recorded) => new Search(recorded, data.world));
const paired = searches.length > 1;
const camera = new Camera(data.world);
const panels = searches.map((search) => new Panel(search, paired ? ["grid"] : ["grid", "graph"], camera, data));
const mapViews = panels.flatMap((panel) => panel.mapViews);
const layerNames = [...new Set(searches.flatMap((search) => search.layers.map((layer) => layer.name)))];
const player = new Player(searches, () => {
  followSearch();
  draw();
});
let pointed = null; // the map view and the cell under the pointer

function followSearch() {
  const search = searches.find((each) => each.current !== NONE);
  if (!search || camera.zoom === 1 || player.playing) return;
  const state = search.state[search.current];
  camera.reveal(search.cell(state), search.layerName(state), mapViews[0].extent);
}

function describePointed() {
  const { mapView, row, col, layer } = pointed, { search } = mapView, cell = row * data.world.cols + col;
  const known = [];
  for (let state = search.cellOf.indexOf(cell); state !== NONE; state = search.cellOf.indexOf(cell, state + 1)) {
    const shown = layer === null || layer === search.layerName(state);
    if (shown && search.latest[state] !== NONE) known.push(search.latest[state]);
  }
  if (known.length === 0) return `${row},${col}: ${data.world.tiles[cell] === TILE.wall ? "a wall" : "not reached"}`;
  known.sort((a, b) => b - a);
  const more = known.length > 3 ? `; and in ${known.length - 3} more layers` : "";
  return known.slice(0, 3).map((step) => search.describe(step)).join("; ") + more;
}

function draw() {
  byId("scrubber").value = player.moment;
  byId("speed").value = player.speed;
  byId("position").textContent = `Step ${formatCount(player.moment)} of ${formatCount(player.last)}`;
  byId("play").textContent = player.playing ? "Pause" : "Play";
  document.body.classList.toggle("zoomed", camera.zoom > 1);
  if (pointed) byId("inspector").textContent = describePointed();
  for (const panel of panels) panel.draw(player.playing);
}

function zoom(factor) {
  camera.zoomBy(factor, mapViews[0].extent);
  followSearch();
  draw();
}

function showLayers() {
  const choice = byId("layer").value;
  camera.show(choice === "apart" ? layerNames : choice === "merged" ? [null] : [layerNames[choice]]);
  pointed = null;
  draw();
}

function offerLayers() {
  const menu = byId("layer"), fitApart = layerNames.length > 1 && layerNames.length <= MAX_SHEETS;
  menu.add(new Option("all in one: the latest in each cell", "merged"));
  if (fitApart) menu.add(new Option("side by side", "apart"));
  if (layerNames.length > 1) layerNames.forEach((name, index) => menu.add(new Option(name, index)));
  const legible = layerNames.length <= 6 && layerNames.length * data.world.tiles.length <= 400;
  if (fitApart && legible && !searches.some((search) => search.unwatched)) menu.value = "apart";
  byId("layer-choice").hidden = layerNames.length < 2;
  menu.onchange = showLayers;
  showLayers();
}

const COMMANDS = {
  first: () => player.stopAt(0),
  back: (event) => (event.shiftKey ? player.stopAtExpansion(-1) : player.stopAt(player.moment - 1)),
  next: (event) => (event.shiftKey ? player.stopAtExpansion(1) : player.stopAt(player.moment + 1)),
  last: () => player.stopAt(player.last),
  play: () => player.toggle(),
  "zoom-in": () => zoom(2),
  "zoom-out": () => zoom(1 / 2),
  "zoom-fit": () => zoom(0),
};

const KEYS = {
  Home: COMMANDS.first, ArrowLeft: COMMANDS.back, ArrowRight: COMMANDS.next, End: COMMANDS.last, " ": COMMANDS.play,
  "+": COMMANDS["zoom-in"], "=": COMMANDS["zoom-in"], "-": COMMANDS["zoom-out"], 0: COMMANDS["zoom-fit"],
  "[": () => player.changeSpeed(-1),
  "]": () => player.changeSpeed(1),
  l: () => {
    byId("layer").selectedIndex = (byId("layer").selectedIndex + 1) % byId("layer").length;
    showLayers();
  },
};

function onKey(event) {
  const command = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  const opensMenu = event.key === " " && event.target.matches("select");
  if (!command || opensMenu || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  command(event);
}

function listenToPointer(mapView) {
  const { canvas } = mapView;
  let dragStart = null;
  const point = (event) => {
    const cell = camera.cellAt([event.offsetX, event.offsetY], mapView.extent);
    if (!cell) return;
    pointed = { mapView, ...cell };
    byId("inspector").textContent = describePointed();
  };
  canvas.onpointerdown = (event) => {
    dragStart = { pixelX: event.clientX, pixelY: event.clientY, x: camera.x, y: camera.y };
    canvas.setPointerCapture(event.pointerId);
    point(event);
  };
  canvas.onpointerup = canvas.onpointercancel = () => (dragStart = null);
  canvas.onpointermove = (event) => {
    if (!dragStart) return point(event);
    const { size } = camera.frame(mapView.extent);
    camera.moveTo(dragStart.x - (event.clientX - dragStart.pixelX) / size,
                  dragStart.y - (event.clientY - dragStart.pixelY) / size, mapView.extent);
    return draw();
  };
  const zoomAt = (factor, event) => {
    event.preventDefault();
    camera.zoomBy(factor, mapView.extent, [event.offsetX, event.offsetY]);
    draw();
  };
  canvas.ondblclick = (event) => zoomAt(2, event);
  // A pinch on a touchpad comes as the wheel with Ctrl. The wheel alone still scrolls the page.
  canvas.addEventListener("wheel", (event) => event.ctrlKey && zoomAt(2 ** clamp(-event.deltaY / 100, -1, 1), event),
                          { passive: false });
}

function wireControls() {
  for (const [id, command] of Object.entries(COMMANDS)) byId(id).onclick = command;
  for (const speed of SPEEDS) byId("speed").add(new Option(`${formatCount(speed)}/s`, speed));
  byId("speed").onchange = (event) => (player.speed = Number(event.target.value));
  byId("scrubber").max = player.last;
  byId("scrubber").oninput = (event) => player.stopAt(Number(event.target.value));
  byId("view-choice").hidden = !paired;
  byId("view").onchange = (event) => {
    for (const mapView of mapViews) mapView.kind = event.target.value;
    draw();
  };
  mapViews.forEach(listenToPointer);
  addEventListener("keydown", onKey);
  addEventListener("resize", () => zoom(1));
}

// A link may end in #step=N. Otherwise, if there is a wrong answer to see, the page opens on it.
function openingMoment() {
  const linked = /^#step=(\d+)$/.exec(location.hash);
  if (linked) return Number(linked[1]);
  return searches.some((search) => search.wrong || search.unwatched) ? player.last : 0;
}

document.title = byId("title").textContent =
  searches.map((search) => search.name).join(" and ") + (data.map ? ` on ${data.map}` : "");
byId("summary").textContent = data.summary;
byId("searches").classList.toggle("pair", paired);
byId("searches").append(...panels.map((panel) => panel.element));
drawLegend(byId("legend"), data);
wireControls();
offerLayers();
player.seek(openingMoment());
