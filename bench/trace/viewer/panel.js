// One solver's part of the page: the sentence, the map views and the frontier. Whatever a user wrote
// goes in as textContent, never as markup.

const FRONTIER_ROWS = 30;

const fromTemplate = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
const capitalised = (words) => words[0].toUpperCase() + words.slice(1);

class Panel {
  constructor(search, kinds, scene) {
    this.search = search;
    this.element = fromTemplate("search-template");
    this.element.classList.toggle("no-heuristic", !search.hasHeuristic);
    this.part("h2").textContent = search.name;
    this.part("h3").textContent = `${capitalised(search.frontier)}: ${search.caption}`;
    this.part(".measure").textContent = capitalised(search.measure);
    this.part(".frontier").hidden = search.length === 0;
    Object.assign(this.part(".verdict"), { hidden: !search.wrong, textContent: search.outcome });
    this.part(".caveat").textContent = this.caveats().join(" ");
    Object.assign(this.part(".printed"), { hidden: !search.printed, textContent: search.printed });
    this.mapViews = kinds.map((kind) =>
      new MapView(this.part(".map-views").appendChild(fromTemplate("map-view-template")), kind, search, scene));
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  // What the steps do not show.
  caveats() {
    const { caveat, cellsOnly, stepsOffMap, length } = this.search;
    return [
      caveat,
      cellsOnly && length > 0 && "It reports cells but not layers, so its steps show only with all layers in one.",
      stepsOffMap > 0 && `Steps off the map are left out: it reported ${formatCount(stepsOffMap)}.`,
    ].filter(Boolean);
  }

  sentence() {
    const { search } = this;
    // A wrong outcome is always shown in the verdict above, so it is not repeated.
    const text = search.wrong && search.finished ? "" : search.sentence();
    // `unwatched` says why there are no steps, as it does in JSON Lines.
    if (search.unwatched) return `${text} No steps to show: ${search.unwatched}.`.trim();
    return text || "The search is over.";
  }

  entryRow(step) {
    const { search } = this;
    const row = document.createElement("tr");
    row.classList.toggle("current", step === search.current);
    const texts = [search.stateName(search.state[step]), search.numbers.long(search.cost[step]),
                   search.numbers.long(search.priority[step]), search.parentName(step, false)];
    for (const text of texts) row.insertCell().textContent = text;
    row.cells[2].className = "priority";
    return row;
  }

  draw(playing) {
    const { search } = this;
    Object.assign(this.part(".sentence"), { ariaLive: playing ? "off" : "polite", textContent: this.sentence() });
    this.part("tbody").replaceChildren(...search.frontOfFrontier(FRONTIER_ROWS).map((step) => this.entryRow(step)));
    const listed = search.waitingCount > FRONTIER_ROWS ? ` (${FRONTIER_ROWS} listed)` : "";
    this.part(".tally").textContent = search.unwatched ? "" :
      `${formatCount(search.waitingCount)} waiting${listed}, ${formatCount(search.expandedCount)} expanded`;
    for (const mapView of this.mapViews) mapView.draw();
  }
}
