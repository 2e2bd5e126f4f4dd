// One solver's part of the page: the sentence, the map views and the frontier. Whatever a user wrote
// goes in as textContent, never as markup.

const FRONTIER_ROWS = 30;

const fromTemplate = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
const capitalised = (words) => words[0].toUpperCase() + words.slice(1);

class Panel {
  constructor(search, kinds, camera, data) {
    this.search = search;
    this.element = fromTemplate("search-template");
    this.element.classList.toggle("no-heuristic", !search.hasHeuristic);
    this.part("h2").textContent = search.name;
    this.part("h3").textContent = `${capitalised(search.frontier)}: ${search.caption}`;
    this.part(".measure").textContent = capitalised(search.measure);
    this.part(".frontier").hidden = search.length === 0;
    Object.assign(this.part(".verdict"), { hidden: !search.wrong, textContent: search.outcome });
    Object.assign(this.part(".printed"), { hidden: !search.printed, textContent: search.printed });
    this.mapViews = kinds.map((kind) =>
      new MapView(this.part(".map-views").appendChild(fromTemplate("map-view-template")), kind, search, camera, data));
  }

  part(selector) {
    return this.element.querySelector(selector);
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
    const parent = search.parent[step];
    const texts = [search.stateName(search.state[step]), formatNumber(search.cost[step]),
                   formatNumber(search.priority[step]), parent === NONE ? "none" : search.cell(parent).join(",")];
    for (const text of texts) row.insertCell().textContent = text;
    row.cells[2].className = "priority";
    return row;
  }

  draw(playing) {
    const { search } = this;
    Object.assign(this.part(".sentence"), { ariaLive: playing ? "off" : "polite", textContent: this.sentence() });
    this.part("tbody").replaceChildren(...search.frontOfFrontier(FRONTIER_ROWS).map((step) => this.entryRow(step)));
    const listed = search.waitingCount > FRONTIER_ROWS ? ` (${FRONTIER_ROWS} listed)` : "";
    this.part(".tally").textContent =
      `${formatCount(search.waitingCount)} waiting${listed}, ${formatCount(search.expandedCount)} expanded`;
    for (const mapView of this.mapViews) mapView.draw();
  }
}
