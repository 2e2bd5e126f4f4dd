// One solver's search, as it stands after some of its steps. A step holds all that is then known of
// its state, so moving either way only changes which step is each state's latest.

const NONE = -1;

const formatCount = new Intl.NumberFormat("en").format;

function formatNumber(number, digits = 6) {
  return Number.isFinite(number) ? String(Number(number.toPrecision(digits))) : "\u221e";
}

class Search {
  constructor(recorded, world) {
    Object.assign(this, recorded);
    this.world = world;
    this.hasHeuristic = Boolean(recorded.priority);
    this.priority ??= this.cost;
    this.length = this.state.length;
    this.moment = 0; // one past the last step is the answer
    this.played = 0;
    this.waitingCount = 0;
    this.expandedCount = 0;
    this.latest = new Int32Array(this.cellOf.length).fill(NONE); // by state
    this.earlier = new Int32Array(this.length); // by step: the one before it on the same state
    this.waiting = new Uint8Array(this.length); // by rank
    this.stateOfRank = new Int32Array(this.length); // by rank: its state
    this.layerOf = new Int32Array(this.cellOf.length);
    this.layers.forEach((layer, index) => {
      layer.end = this.layers[index + 1]?.first ?? this.cellOf.length;
      this.layerOf.fill(index, layer.first, layer.end);
    });
    this.pathLayers = this.findPathLayers();
  }

  get finished() {
    return this.moment > this.length || this.length === 0;
  }

  // The step that was just played, or NONE.
  get current() {
    return this.finished ? NONE : this.played - 1;
  }

  expandsAt(step) {
    return step >= 0 && step < this.length && this.actions[this.action[step]].expands;
  }

  seek(moment) {
    this.moment = moment;
    const wanted = Math.min(moment, this.length);
    while (this.played < wanted) {
      const step = this.played++;
      this.earlier[step] = this.latest[this.state[step]];
      this.setLatest(this.state[step], step);
      this.expandedCount += this.expandsAt(step);
    }
    while (this.played > wanted) {
      const step = --this.played;
      this.setLatest(this.state[step], this.earlier[step]);
      this.expandedCount -= this.expandsAt(step);
    }
  }

  isWaiting(step) {
    return step !== NONE && this.rank[step] !== NONE;
  }

  setLatest(state, step) {
    if (this.isWaiting(this.latest[state])) {
      this.waiting[this.rank[this.latest[state]]] = 0;
      this.waitingCount--;
    }
    if (this.isWaiting(step)) {
      this.waiting[this.rank[step]] = 1;
      this.stateOfRank[this.rank[step]] = state;
      this.waitingCount++;
    }
    this.latest[state] = step;
  }

  // The latest steps of the first states on the frontier, in its order.
  frontOfFrontier(maxCount) {
    const steps = [];
    for (let rank = -1; steps.length < Math.min(maxCount, this.waitingCount); ) {
      rank = this.waiting.indexOf(1, rank + 1);
      steps.push(this.latest[this.stateOfRank[rank]]);
    }
    return steps;
  }

  // Fills in, for each cell, its latest step in the named layer, or with null in any layer.
  fillCells(steps, layerName) {
    steps.fill(NONE);
    const { latest, cellOf } = this;
    for (const { name, first, end } of this.layers) {
      if (layerName !== null && name !== layerName) continue;
      for (let state = first; state < end; state++) {
        if (latest[state] > steps[cellOf[state]]) steps[cellOf[state]] = latest[state];
      }
    }
  }

  // The layer of each cell on the path, if the parents of the last state follow that path.
  findPathLayers() {
    this.seek(this.length);
    const names = [];
    let state = this.state[this.length - 1] ?? NONE;
    for (const [row, col] of [...this.path].reverse()) {
      if (state === NONE || this.cellOf[state] !== row * this.world.cols + col) break;
      names.push(this.layerName(state));
      state = this.parent[this.latest[state]];
    }
    this.seek(0);
    return names.length === this.path.length ? names.reverse() : null;
  }

  cell(state) {
    return [Math.floor(this.cellOf[state] / this.world.cols), this.cellOf[state] % this.world.cols];
  }

  layerName(state) {
    return this.layers[this.layerOf[state]].name;
  }

  stateName(state) {
    if (state === NONE) return "none";
    const layer = this.layerName(state);
    return this.cell(state).join(",") + (layer ? ` [${layer}]` : "");
  }

  sentence() {
    if (this.finished) return this.outcome;
    const step = this.current;
    if (step === NONE) return "Nothing has been reached yet.";
    const blanks = {
      state: this.stateName(this.state[step]),
      parent: this.stateName(this.parent[step]),
      frontier: this.frontier,
      cost: formatNumber(this.cost[step]),
      priority: formatNumber(this.priority[step]),
      was: formatNumber(this.cost[this.earlier[step]]),
    };
    return this.actions[this.action[step]].sentence.replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
  }

  describe(step) {
    const status = this.isWaiting(step) ? `on the ${this.frontier}`
      : this.actions[this.action[step]].name === "drop" ? "passed over" : "expanded";
    return `${this.stateName(this.state[step])}: ${status}, ${this.measure} ${formatNumber(this.cost[step])}, ` +
      `parent ${this.stateName(this.parent[step])}`;
  }
}
