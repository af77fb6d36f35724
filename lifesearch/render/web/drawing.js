// Generation 0, which Reset returns to: its cells, its patch if it is one, and what it is called.
"use strict";

class Drawing {
  constructor(universe, patch, title) {
    Object.assign(this, { universe, patch, title });
  }

  // In the middle of the grid if that is bounded. `box` is the rectangle that the cells came in, if any.
  static centred(rule, { live, patch, box }, title) {
    const needed = boxAround(patch ? patch.defined.cells() : live);
    const fits = (each) => widthOf(each) <= (rule.width || Infinity) && heightOf(each) <= (rule.height || Infinity);
    if (needed && !fits(needed)) {
      const size = `${widthOf(needed)}x${heightOf(needed)}`;
      throw new InputError(`The pattern is ${size}, which does not fit a ${rule.width}x${rule.height} grid.`);
    }
    const placed = box && fits(box) ? box : (needed ?? boxAround([[0, 0]]));
    const dx = rule.width ? Math.floor((rule.width - widthOf(placed)) / 2) - placed.left : 0;
    const dy = rule.height ? Math.floor((rule.height - heightOf(placed)) / 2) - placed.top : 0;
    return new Drawing(new Universe(rule, moved(live, dx, dy)), patch?.moved(dx, dy) ?? null, title);
  }

  get outline() {
    return this.patch ? cornersOf(this.patch.box) : this.universe.outline();
  }

  inRule(rule, title) {
    const old = this.universe.rule, live = this.universe.cells(), { patch } = this;
    const sameGrid = rule.width === old.width && rule.height === old.height;
    return sameGrid ? new Drawing(new Universe(rule, live), patch, title) : Drawing.centred(rule, { live, patch }, title);
  }

  paint(x, y, live) {
    if (!this.universe.contains(x, y)) return;
    if (live) this.patch?.define(x, y);
    this.universe.set(x, y, live);
  }
}
