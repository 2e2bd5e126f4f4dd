// Plays, pauses and moves to a step, in all the page's searches together.

const SPEEDS = [1, 3, 10, 30, 100, 300, 1000, 3000, 10000, 30000]; // steps a second
const TARGET_SECONDS = 30; // for a whole search, at the speed that a page opens with

class Player {
  constructor(searches, onChange) {
    this.searches = searches;
    this.onChange = onChange;
    this.moment = 0;
    this.last = Math.max(...searches.map((search) => search.length)) + 1;
    this.speed = SPEEDS.find((speed) => speed > 1 && speed * TARGET_SECONDS >= this.last) ?? SPEEDS.at(-1);
    this.playing = false;
  }

  seek(moment) {
    this.moment = clamp(moment, 0, this.last);
    for (const search of this.searches) search.seek(this.moment);
    if (this.moment === this.last) this.playing = false;
    this.onChange();
  }

  stopAt(moment) {
    this.playing = false;
    this.seek(moment);
  }

  // `direction` is 1 or -1.
  stopAtExpansion(direction) {
    let moment = this.moment + direction;
    const expands = () => this.searches.some((search) => search.expandsAt(moment - 1));
    while (moment > 0 && moment < this.last && !expands()) moment += direction;
    this.stopAt(moment);
  }

  changeSpeed(notches) {
    this.speed = SPEEDS[clamp(SPEEDS.indexOf(this.speed) + notches, 0, SPEEDS.length - 1)];
    this.onChange();
  }

  toggle() {
    cancelAnimationFrame(this.request);
    this.playing = !this.playing;
    this.seek(this.playing && this.moment === this.last ? 0 : this.moment);
    let before = null, stepsDue = 1;
    const tick = (now) => {
      if (!this.playing) return;
      stepsDue += (Math.min(now - (before ?? now), 250) / 1000) * this.speed; // time in a hidden tab is skipped
      before = now;
      if (stepsDue >= 1) this.seek(this.moment + Math.floor(stepsDue));
      stepsDue %= 1;
      this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
  }
}
