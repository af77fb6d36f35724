// How many generations are due at the speed that was asked for, and what speed is reached.
"use strict";

const SPEEDS = [1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 4000];
const FRAME_BUDGET_MS = 14, MEASURED_MS = 500;

class Pace {
  #owed;
  #lastFrame = performance.now();
  #measuredFrom = this.#lastFrame;
  #steps = 0;

  // Unless it `lingers`, the first generation is due at once.
  constructor(asked, lingers) {
    this.#owed = lingers ? 0 : 1;
    this.asked = this.reached = asked;
  }

  // Calls `step` for each generation that is due and fits in a frame, until it returns false.
  run(step) {
    const now = performance.now(), seconds = (now - this.#measuredFrom) / 1000;
    if (now - this.#measuredFrom >= MEASURED_MS) {
      // The count is of whole generations, so a shortfall of one is no sign of falling behind.
      const keepsUp = this.#steps + 1 >= 0.9 * this.asked * seconds;
      this.reached = keepsUp ? this.asked : Number((this.#steps / seconds).toPrecision(2));
      [this.#measuredFrom, this.#steps] = [now, 0];
    }
    // What a slow frame or a hidden tab could not step is dropped, so that the page never falls behind.
    this.#owed = Math.min(this.#owed + ((now - this.#lastFrame) * this.asked) / 1000, 1 + this.asked / 20);
    this.#lastFrame = now;
    while (this.#owed >= 1 && performance.now() - now < FRAME_BUDGET_MS) {
      this.#owed--;
      this.#steps++;
      if (!step()) break;
    }
  }
}
