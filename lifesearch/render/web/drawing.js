// Generation 0, which Reset returns to: its cells, its patch if it is one, and what it is called.
"use strict";

const UNTITLED = "A drawing", EDITED = "Edited: ";

class Drawing {
  constructor(universe, patch, title) {
    Object.assign(this, { universe, patch, title });
  }

  // `box` is the rectangle that the cells came in. On a bounded grid it goes to Golly's `position`, or the middle.
  static placed(rule, { live, patch, box, position }, title) {
    const needed = boxAround(patch ? patch.defined.cells() : live);
    const fits = (each) => widthOf(each) <= (rule.width || Infinity) && heightOf(each) <= (rule.height || Infinity);
    if (needed && !fits(needed)) {
      const size = `${widthOf(needed)}x${heightOf(needed)}`;
      throw new InputError(`The pattern is ${size}, which does not fit a ${rule.width}x${rule.height} grid.`);
    }
    const kept = box && fits(box) ? box : (needed ?? boxAround([[0, 0]]));
    const start = (side, length, given) => {
      const inGolly = given + Math.floor(side / 2);
      return inGolly >= 0 && inGolly + length <= side ? inGolly : Math.floor((side - length) / 2);
    };
    const dx = rule.width && start(rule.width, widthOf(kept), position?.[0]) - kept.left;
    const dy = rule.height && start(rule.height, heightOf(kept), position?.[1]) - kept.top;
    return new Drawing(new Universe(rule, moved(live, dx, dy)), patch?.moved(dx, dy) ?? null, title);
  }

  get outline() {
    return this.patch ? cornersOf(this.patch.box) : this.universe.outline();
  }

  get editedTitle() {
    return this.title.startsWith(EDITED) || this.title === UNTITLED ? this.title : EDITED + this.title;
  }

  inRule(rule, title) {
    const old = this.universe.rule, live = this.universe.cells(), { patch } = this;
    const sameGrid = rule.width === old.width && rule.height === old.height;
    return sameGrid ? new Drawing(new Universe(rule, live), patch, title) : Drawing.placed(rule, { live, patch }, title);
  }

  // Whether that changed a cell.
  paint(x, y, live) {
    if (!this.universe.contains(x, y) || this.universe.get(x, y) === live) return false;
    this.patch?.define(x, y);
    this.universe.set(x, y, live);
    return true;
  }
}
