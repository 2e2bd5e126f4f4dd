// Builds the page from its data, and wires up the controls.

const MAX_SHEETS = 16;
const PAN_SHARE = 0.25; // of the view, for one press
const ADDRESS_DELAY_MS = 350; // browsers limit how often a page may change its address
const byId = (id) => document.getElementById(id);

readColours();
const data = JSON.parse(byId("data").textContent);
const graph = new Graph(data.world, data.start);
const numbers = new Numbers(data.numbers);
const camera = new Camera(data.world);
// What every map view draws from. `selected` is a cell and a layer, or null.
const scene = {
  data, graph, camera, ground: new Ground(data.world), bestRoute: graph.route(data.best), selected: null,
};
const searches = data.searches.map((recorded) => new Search(recorded, graph, numbers));
const paired = searches.length > 1;
const anyWrong = searches.some((search) => search.wrong);
const panels = searches.map((search) => new Panel(search, paired ? ["grid"] : ["grid", "graph"], scene));
const mapViews = panels.flatMap((panel) => panel.mapViews);
const layers = layersInUse();
const player = new Player(searches, () => {
  followSearch();
  draw();
  keepAddress();
});
let following = true; // until the user pans
let legendSize = 0;
let addressTimer = null;

// ---- Drawing

function draw() {
  const position = `Step ${formatCount(player.moment)} of ${formatCount(player.last)}`;
  Object.assign(byId("scrubber"), { value: player.moment, ariaValueText: position });
  byId("position").textContent = position;
  byId("link").href = `#step=${player.moment}`;
  byId("speed").value = player.speed;
  byId("play").textContent = player.playing ? "Pause" : "Play";
  byId("follow").ariaPressed = following;
  document.body.classList.toggle("zoomed", camera.size > 0);
  byId("inspector").ariaLive = player.playing ? "off" : "polite";
  byId("inspector").textContent =
    scene.selected ? describePlace(searches, scene.selected) : "Point at a cell, or tap it, to see what is known of it.";
  for (const panel of panels) panel.draw(player.playing);
  if (legendSize !== marksDrawn.size) drawLegend(byId("legend"));
  legendSize = marksDrawn.size;
}

function changeTheme() {
  readColours();
  scene.ground = new Ground(data.world);
  legendSize = 0;
  draw();
}

// ---- The view

function followSearch() {
  const search = searches.find((each) => each.current !== NONE);
  if (!search || !following || player.playing) return;
  const state = search.state[search.current], place = { cell: search.cell(state), layer: search.layerOf[state] };
  if (!camera.sees(place, mapViews[0].extent)) camera.centreOn(place);
}

function setFollowing(wanted) {
  following = wanted;
  followSearch();
  draw();
}

// A view that the user has placed stays there.
function movedByHand() {
  setFollowing(following && camera.size === 0);
}

function zoom(factor) {
  camera.zoomBy(factor, mapViews[0].extent);
  followSearch();
  draw();
}

function pan(down, right) {
  const { extent } = mapViews[0];
  camera.panBy(right * PAN_SHARE * extent.width, down * PAN_SHARE * extent.height, extent);
  movedByHand();
}

function select(place) {
  if (scene.selected?.layer === place.layer && sameCell(scene.selected.cell, place.cell)) return;
  scene.selected = place;
  draw();
}

// The selection starts from the middle of the view, and the view keeps it in the middle.
function moveSelection(direction) {
  const { extent } = mapViews[0], { x, y } = camera.frame(extent);
  const from = scene.selected && camera.sees(scene.selected, extent) ? scene.selected : camera.nearestPlace(x, y);
  scene.selected = camera.placeBeside(from, direction);
  camera.centreOn(scene.selected);
  movedByHand();
}

// ---- Layers

// Those that a search or a drawn path enters.
function layersInUse() {
  const entered = searches.flatMap((search) => [...search.runs.map((run) => run.layer), ...search.route.layers]);
  const all = [graph.firstLayer, ...entered, ...(anyWrong ? scene.bestRoute.layers : [])];
  return [...new Set(all)].filter(Boolean).sort(compareLayers);
}

function showLayers() {
  const choice = byId("layer").value;
  camera.show(choice === "apart" ? layers : choice === "merged" ? [null] : [layers[choice]]);
  scene.selected &&= { cell: scene.selected.cell, layer: camera.sheetOf(scene.selected.layer).layer };
  draw();
}

// Side by side, that is. Keys alone allow larger maps, since few edges then join the layers.
function layersAreLegible() {
  const { breaks, energy, countsTurns, tiles } = data.world;
  const hasOnlyKeys = breaks === 0 && energy === null && !countsTurns;
  return layers.length <= 6 && layers.length * tiles.length <= (hasOnlyKeys ? 4 * 32 * 32 : 400);
}

function offerLayers() {
  const menu = byId("layer"), fitApart = layers.length > 1 && layers.length <= MAX_SHEETS;
  menu.add(new Option("all in one", "merged"));
  if (fitApart) menu.add(new Option("side by side", "apart"));
  if (graph.isLayered) layers.forEach((layer, index) => menu.add(new Option(layer.name, index)));
  if (graph.isLayered && layersAreLegible() && !searches.some((search) => search.cellsOnly)) menu.selectedIndex = 1;
  byId("layer-choice").hidden = !graph.isLayered;
  menu.onchange = showLayers;
  showLayers();
}

// ---- Links to a step

// Without #step=N, a page with a wrong answer to see opens on it.
function linkedMoment() {
  const linked = /^#step=(\d+)$/.exec(location.hash);
  if (linked) return Math.min(Number(linked[1]), player.last);
  return anyWrong || searches.some((search) => search.unwatched) ? player.last : 0;
}

function keepAddress() {
  clearTimeout(addressTimer);
  if (player.playing || player.moment === linkedMoment()) return;
  addressTimer = setTimeout(() => history.replaceState(null, "", `#step=${player.moment}`), ADDRESS_DELAY_MS);
}

// ---- Controls

function stepBy(direction, event) {
  if (event.shiftKey || byId("stride").value === "expansion") player.stopAtExpansion(direction);
  else player.stopAt(player.moment + direction);
}

// By the id of the button.
const COMMANDS = {
  first: () => player.stopAt(0),
  back: (event) => stepBy(-1, event),
  next: (event) => stepBy(1, event),
  last: () => player.stopAt(player.last),
  play: (event) => event.repeat || player.toggle(),
  "zoom-in": () => zoom(2),
  "zoom-out": () => zoom(1 / 2),
  "zoom-fit": () => zoom(0),
  "pan-up": () => pan(-1, 0),
  "pan-down": () => pan(1, 0),
  "pan-left": () => pan(0, -1),
  "pan-right": () => pan(0, 1),
  follow: () => setFollowing(!following),
};

const KEYS = {
  Home: COMMANDS.first, ArrowLeft: COMMANDS.back, ArrowRight: COMMANDS.next, End: COMMANDS.last, " ": COMMANDS.play,
  "+": COMMANDS["zoom-in"], "=": COMMANDS["zoom-in"], "-": COMMANDS["zoom-out"], 0: COMMANDS["zoom-fit"],
  w: COMMANDS["pan-up"], a: COMMANDS["pan-left"], s: COMMANDS["pan-down"], d: COMMANDS["pan-right"], f: COMMANDS.follow,
  "[": () => player.changeSpeed(-1),
  "]": () => player.changeSpeed(1),
  l: () => {
    byId("layer").selectedIndex = (byId("layer").selectedIndex + 1) % byId("layer").length;
    showLayers();
  },
};

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// A map that has the focus takes the arrows, and so does a box that scrolls sideways.
function commandFor({ key, target }) {
  if (key in ARROWS && target.matches("canvas")) return () => moveSelection(ARROWS[key]);
  if (key in ARROWS && target.matches(".entries, .printed") && target.scrollWidth > target.clientWidth) return null;
  return KEYS[key] ?? KEYS[key.toLowerCase()];
}

function onKey(event) {
  const command = commandFor(event);
  // On many keyboards, a bracket is typed with AltGr.
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (!command || isShortcut) return;
  event.preventDefault();
  command(event);
}

function wireControls() {
  for (const [id, command] of Object.entries(COMMANDS)) byId(id).onclick = command;
  for (const speed of SPEEDS) byId("speed").add(new Option(`${formatCount(speed)}/s`, speed));
  byId("speed").onchange = (event) => (player.speed = Number(event.target.value));
  byId("scrubber").max = player.last;
  byId("position").style.setProperty("--step-digits", formatCount(player.last).length);
  byId("scrubber").oninput = (event) => player.stopAt(Number(event.target.value));
  byId("view-choice").hidden = !paired;
  byId("view").onchange = (event) => {
    for (const mapView of mapViews) mapView.kind = event.target.value;
    draw();
  };
  for (const mapView of mapViews) listenToPointers(mapView, camera, { select, moved: movedByHand });
  addEventListener("keydown", onKey);
  // Space plays wherever the focus is. Its release must not also press the button that has it.
  addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  addEventListener("hashchange", () => player.stopAt(linkedMoment()));
  addEventListener("resize", draw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changeTheme);
}

document.title = byId("title").textContent =
  searches.map((search) => search.name).join(" and ") + (data.map ? ` on ${data.map}` : "");
byId("summary").textContent = data.summary;
byId("searches").classList.toggle("pair", paired);
byId("searches").append(...panels.map((panel) => panel.element));
for (const mark of ["start", "goal", "frontier", "expanded", "current"]) marksDrawn.add(mark);
wireControls();
offerLayers();
player.seek(linkedMoment());
