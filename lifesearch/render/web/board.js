// A universe on a canvas, seen through a camera.
// Hexagonal rows are slanted, cell (x, y) starting at x - y / 2. The camera's x is in those slanted units.
"use strict";

const SMALLEST_SHAPED_CELL = 5;
const ZOOM_LIMITS = [1e-7, 96];

class Board {
  x = 0;
  y = 0;
  zoom = 20;
  hexagonal = false;
  #sprites = { key: "" };

  constructor(canvas) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d", { alpha: false });
    const style = getComputedStyle(canvas);
    const names = ["background", "dead", "hatch", "live", "target"];
    this.colours = Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    this.solid = Number(style.getPropertyValue("--solid")) === 1;
  }

  get slant() {
    return this.hexagonal ? 0.5 : 0;
  }

  // In device pixels: a cell's width, a row's height, and where cell (0, 0) starts.
  // Cells big enough to have a shape are whole pixels, which keeps them sharp and evenly spaced.
  get #layout() {
    const exact = this.zoom * devicePixelRatio, shaped = exact >= SMALLEST_SHAPED_CELL + this.hexagonal;
    const cell = shaped ? Math.floor(exact) - (this.hexagonal ? Math.floor(exact) % 2 : 0) : exact;
    const exactRow = this.hexagonal ? (cell * Math.sqrt(3)) / 2 : cell;
    const row = shaped ? Math.round(exactRow) : exactRow;
    const left = Math.round((this.canvas.clientWidth * devicePixelRatio) / 2 - this.x * cell);
    const top = Math.round((this.canvas.clientHeight * devicePixelRatio) / 2 - this.y * row);
    return { cell, row, left, top, shaped };
  }

  // The centre of a cell, in CSS pixels from the canvas's top left.
  pointOf(x, y) {
    const { cell, row, left, top } = this.#layout;
    return [left + (x + 0.5 - this.slant * y) * cell, top + (y + 0.5) * row].map((at) => at / devicePixelRatio);
  }

  cellAt(px, py) {
    const [across, down] = this.#position(px, py);
    const inRow = (y) => [Math.floor(across + this.slant * y), y];
    const distance = (cell) => Math.hypot(this.pointOf(...cell)[0] - px, this.pointOf(...cell)[1] - py);
    const candidates = [inRow(Math.floor(down - 0.5)), inRow(Math.floor(down + 0.5))];
    return distance(candidates[0]) < distance(candidates[1]) ? candidates[0] : candidates[1];
  }

  shows(x, y) {
    const [px, py] = this.pointOf(x, y);
    return px >= 0 && px <= this.canvas.clientWidth && py >= 0 && py <= this.canvas.clientHeight;
  }

  pan(dx, dy) {
    const { cell, row } = this.#layout;
    this.x -= (dx * devicePixelRatio) / cell;
    this.y -= (dy * devicePixelRatio) / row;
  }

  zoomBy(factor, px = this.canvas.clientWidth / 2, py = this.canvas.clientHeight / 2) {
    const before = this.#position(px, py);
    this.zoom = Math.min(Math.max(this.zoom * factor, ZOOM_LIMITS[0]), ZOOM_LIMITS[1]);
    const after = this.#position(px, py);
    this.x += before[0] - after[0];
    this.y += before[1] - after[1];
  }

  // The middle of some cells as the camera counts, and how far they reach across and down.
  extentOf(cells) {
    const box = boxAround(cells.length ? cells.map(([x, y]) => [x - this.slant * y, y]) : [[0, 0]]);
    const width = box.right - box.left + 1, height = box.bottom - box.top + 1;
    return { x: box.left + width / 2, y: box.top + height / 2, width, height };
  }

  // The zoom at which an extent and a margin of cells just fill the canvas, with `clear` pixels free above and below.
  zoomFor({ width, height }, margin, clear = 0) {
    const room = (side) => side + 2 * Math.max(margin, side / 14);
    const tall = room(height) * (this.hexagonal ? 0.9 : 1);
    const { clientWidth, clientHeight } = this.canvas, between = Math.max(clientHeight - 2 * clear, clientHeight / 2);
    return Math.min(clientWidth / room(width), clientHeight / tall, between / height);
  }

  fit(cells, margin, largest, clear = 0) {
    const extent = this.extentOf(cells);
    Object.assign(this, { x: extent.x, y: extent.y, zoom: Math.min(this.zoomFor(extent, margin, clear), largest) });
  }

  // With a `patch`, only its defined cells are drawn as dead, and live cells beyond them are faint.
  draw(universe, { patch = null, colour = "live" } = {}) {
    const { canvas, context } = this, layout = this.#layout;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
    if (!width || !height) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.fillStyle = this.colours.background;
    context.fillRect(0, 0, width, height);
    const visible = this.visibleBox;
    if (!patch) this.#drawGrid(universe.rule, visible, layout);
    if (layout.shaped) this.#stampCells(universe, patch, visible, layout, colour);
    else this.#plot(universe, visible, layout, colour);
  }

  // A line round a box of cells.
  outline({ left, right, top, bottom }) {
    this.#trace(left, top, right + 1, bottom + 1);
    Object.assign(this.context, { strokeStyle: this.colours.target, lineWidth: 2 * devicePixelRatio }).stroke();
  }

  get visibleBox() {
    const [left, top] = this.cellAt(0, 0);
    const [right, bottom] = this.cellAt(this.canvas.clientWidth, this.canvas.clientHeight);
    return { left: left - 2, top: top - 2, right: right + 2, bottom: bottom + 2 };
  }

  #trace(x0, y0, x1, y1) {
    const { cell, row, left, top } = this.#layout, { context } = this;
    context.beginPath();
    for (const [x, y] of [[x0, y0], [x1, y0], [x1, y1], [x0, y1]]) {
      context.lineTo(left + (x - this.slant * (y - 0.5)) * cell, top + y * row);
    }
    context.closePath();
  }

  #stampCells(universe, patch, visible, layout, colour) {
    const { context } = this, sprites = this.#spritesFor(layout), lift = (sprites.live.height - layout.row) / 2;
    const stamp = (sprite, x, y) =>
      context.drawImage(sprite, layout.left + (x - this.slant * y) * layout.cell, layout.top + y * layout.row - lift);
    if (patch) {
      for (let y = Math.max(patch.box.top, visible.top); y <= Math.min(patch.box.bottom, visible.bottom); y++) {
        for (let x = Math.max(patch.box.left, visible.left); x <= Math.min(patch.box.right, visible.right); x++) {
          stamp(patch.defined.get(x, y) ? sprites.dead : sprites.hatch, x, y);
        }
      }
    }
    universe.forEach((x, y) => stamp(sprites[!patch || patch.defined.get(x, y) ? colour : "faint"], x, y), visible);
  }

  #position(px, py) {
    const { cell, row, left, top } = this.#layout;
    return [(px * devicePixelRatio - left) / cell, (py * devicePixelRatio - top) / row];
  }

  #drawGrid(rule, visible, { cell, row, left, top, shaped }) {
    if (!shaped && !rule.width && !rule.height) return;
    const span = (low, high, side) => (side ? [Math.max(low, 0), Math.min(high, side)] : [low, high]);
    const [x0, x1] = span(visible.left, visible.right, rule.width);
    const [y0, y1] = span(visible.top, visible.bottom, rule.height);
    if (x0 >= x1 || y0 >= y1) return;
    const { context } = this;
    context.fillStyle = this.colours.dead;
    if (shaped) {
      const { grid } = this.#spritesFor({ cell, row });
      grid.setTransform(new DOMMatrix().translate(left % cell, top % (2 * row)));
      context.fillStyle = grid;
    }
    this.#trace(x0, y0, x1, y1);
    context.fill();
  }

  // Small cells go straight into the pixels: there can be millions in view.
  #plot(universe, visible, { cell, row, left, top }, colour) {
    const { context, slant } = this, { width, height } = this.canvas;
    context.fillStyle = this.colours[colour];
    const rgb = context.fillStyle.match(/\w\w/g).map((pair) => parseInt(pair, 16));
    const [ink] = new Uint32Array(Uint8Array.of(...rgb, 255).buffer);
    const dots = (this.dots ??= document.createElement("canvas"));
    Object.assign(dots, { width, height });
    const image = new ImageData(width, height), pixels = new Uint32Array(image.data.buffer);
    universe.forEach((x, y) => {
      const px = left + (x - slant * y) * cell, py = top + y * row;
      const x0 = Math.floor(px), x1 = Math.min(Math.max(Math.floor(px + cell), x0 + 1), width);
      const y0 = Math.floor(py), y1 = Math.min(Math.max(Math.floor(py + row), y0 + 1), height);
      for (let j = Math.max(y0, 0); j < y1; j++) {
        for (let i = Math.max(x0, 0); i < x1; i++) pixels[j * width + i] = ink;
      }
    }, visible);
    dots.getContext("2d").putImageData(image, 0, 0);
    context.drawImage(dots, 0, 0);
  }

  #spritesFor({ cell, row }) {
    const key = `${cell} ${this.hexagonal}`;
    if (this.#sprites.key === key) return this.#sprites;
    const sprites = { key, faint: this.#sprite(cell, row, this.colours.live, 0.22) };
    for (const name of ["dead", "hatch", "live", "target"]) sprites[name] = this.#sprite(cell, row, this.colours[name]);
    const tile = Object.assign(document.createElement("canvas"), { width: cell, height: 2 * row });
    for (let y = -1; y <= 2; y++) {
      for (let x = -1; x <= 1; x++) {
        const lift = (sprites.dead.height - row) / 2;
        tile.getContext("2d").drawImage(sprites.dead, (x - this.slant * y) * cell, y * row - lift);
      }
    }
    sprites.grid = this.context.createPattern(tile, "repeat");
    return (this.#sprites = sprites);
  }

  #sprite(cell, row, colour, opacity = 1) {
    const height = this.hexagonal ? row + 2 * Math.ceil(row / 6) : row;
    const sprite = Object.assign(document.createElement("canvas"), { width: cell, height });
    const solid = this.solid && [this.colours.live, this.colours.target].includes(colour);
    const pen = sprite.getContext("2d"), gap = solid ? 0 : Math.max(Math.round(cell / 12), 1);
    if (this.hexagonal) {
      const half = (cell - gap) / 2, tip = (((cell - gap) / cell) * row * 2) / 3;
      for (const [x, y] of [[0, -1], [1, -0.5], [1, 0.5], [0, 1], [-1, 0.5], [-1, -0.5]]) {
        pen.lineTo(cell / 2 + x * half, height / 2 + y * tip);
      }
    } else {
      pen.roundRect(gap >> 1, gap >> 1, cell - gap, cell - gap, solid ? 0 : cell / 7);
    }
    Object.assign(pen, { fillStyle: colour, strokeStyle: colour, globalAlpha: opacity, lineWidth: Math.max(cell / 18, 1) });
    if (colour === this.colours.hatch) {
      pen.clip();
      pen.beginPath();
      for (let x = cell / 6; x < cell + height; x += cell / 3) {
        pen.moveTo(x, 0);
        pen.lineTo(x - height, height);
      }
      pen.stroke();
    } else {
      pen.fill();
    }
    return sprite;
  }
}
