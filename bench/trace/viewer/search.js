// One solver's search, as it stands after some of its steps. A step holds all that is then known of
// its state, so moving either way only changes which step is each state's latest.

class Search {
  constructor(recorded, graph, numbers) {
    Object.assign(this, recorded, { graph, numbers });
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
    this.layerOf = new Array(this.cellOf.length); // by state; null if the solver did not say
    this.runs = recorded.layers.map((described, index) => ({ // of states, one for each layer
      layer: this.cellsOnly ? null : graph.layer(described),
      first: described.first,
      end: recorded.layers[index + 1]?.first ?? this.cellOf.length,
    }));
    for (const { layer, first, end } of this.runs) this.layerOf.fill(layer, first, end);
    this.route = graph.route(this.path, this.reportedPathLayers());
  }

  // Whether its steps tell what it did in a layer.
  isObservedIn(layer) {
    return this.length > 0 && (layer === null || !this.cellsOnly);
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

  // Fills in, for each cell, its latest step in the layer, or with null in any layer.
  fillCells(steps, wanted) {
    steps.fill(NONE);
    const { latest, cellOf } = this;
    for (const { layer, first, end } of this.runs) {
      if (wanted !== null && layer !== wanted) continue;
      for (let state = first; state < end; state++) {
        if (latest[state] > steps[cellOf[state]]) steps[cellOf[state]] = latest[state];
      }
    }
  }

  // The latest step of each state that has been seen on a cell, the newest first.
  stepsAt(cell, layer) {
    const index = this.graph.index(cell), steps = [];
    for (let state = this.cellOf.indexOf(index); state !== NONE; state = this.cellOf.indexOf(index, state + 1)) {
      const isShown = layer === null || layer === this.layerOf[state];
      if (isShown && this.latest[state] !== NONE) steps.push(this.latest[state]);
    }
    return steps.sort((a, b) => b - a);
  }

  // The layer of each cell on the path, if the parents of the last state follow that path.
  reportedPathLayers() {
    if (this.cellsOnly) return null;
    this.seek(this.length);
    const layers = [];
    let state = this.state[this.length - 1] ?? NONE;
    for (const cell of [...this.path].reverse()) {
      if (state === NONE || !sameCell(this.cell(state), cell)) break;
      layers.push(this.layerOf[state]);
      state = this.parent[this.latest[state]];
    }
    this.seek(0);
    return layers.length === this.path.length ? layers.reverse() : null;
  }

  cell(state) {
    return this.graph.cell(this.cellOf[state]);
  }

  stateName(state) {
    return this.graph.nodeName(this.cell(state), this.layerOf[state]);
  }

  parentName(step, withLayer = true) {
    const parent = this.parent[step];
    if (parent !== NONE) return withLayer ? this.stateName(parent) : this.cell(parent).join(",");
    return sameCell(this.cell(this.state[step]), this.graph.start) ? "none" : "not reported";
  }

  sentence() {
    if (this.finished) return this.outcome;
    const step = this.current;
    if (step === NONE) return "Nothing has been reached yet.";
    const blanks = {
      state: () => this.stateName(this.state[step]),
      parent: () => this.parentName(step),
      frontier: () => this.frontier,
      cost: () => this.numbers.long(this.cost[step]),
      priority: () => this.numbers.long(this.priority[step]),
      was: () => this.numbers.long(this.cost[this.earlier[step]]),
    };
    return this.actions[this.action[step]].sentence.replace(/\{(\w+)\}/g, (_, name) => blanks[name]());
  }

  describe(step) {
    const status = this.isWaiting(step) ? `on the ${this.frontier}`
      : this.actions[this.action[step]].name === "drop" ? "passed over" : "expanded";
    const priority = this.hasHeuristic ? `, priority ${this.numbers.long(this.priority[step])}` : "";
    const cost = `${this.measure} ${this.numbers.long(this.cost[step])}`;
    return `${status}, ${cost}${priority}, parent ${this.parentName(step)}`;
  }
}
