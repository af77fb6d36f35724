// Cells are [x, y] pairs. A box is {left, right, top, bottom}, and holds its edges.
"use strict";

// Null if there are no cells.
function boxAround(cells) {
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const [x, y] of cells) {
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return cells.length ? box : null;
}

const cornersOf = ({ left, right, top, bottom }) => [[left, top], [right, top], [left, bottom], [right, bottom]];
const widthOf = (box) => box.right - box.left + 1;
const heightOf = (box) => box.bottom - box.top + 1;
const moved = (cells, dx, dy) => cells.map(([x, y]) => [x + dx, y + dy]);
