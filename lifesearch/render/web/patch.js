// A box, and which of its cells count. The others are don't-care, as is all that lies outside it.
"use strict";

class Patch {
  // Without `cells`, every cell of the box counts.
  constructor(box, cells = null) {
    this.box = box;
    this.defined = new Universe({}, cells ?? []);
    for (let y = box.top; !cells && y <= box.bottom; y++) {
      for (let x = box.left; x <= box.right; x++) this.defined.set(x, y, 1);
    }
  }

  hasDontCare(box = this.box) {
    return this.defined.population < widthOf(box) * heightOf(box);
  }

  define(x, y) {
    this.defined.set(x, y, 1);
    this.box = boxAround([...cornersOf(this.box), [x, y]]);
  }

  moved(dx, dy) {
    return new Patch(boxAround(moved(cornersOf(this.box), dx, dy)), moved(this.defined.cells(), dx, dy));
  }
}
