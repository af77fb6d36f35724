// Live cells under any 512-entry rule table, on the unbounded plane or a bounded grid.
// Cells are kept in 32x32 tiles, and only occupied tiles cost anything, however far apart they lie.
"use strict";

const TILE = 32;

class Tile {
  constructor(column, row, cells = new Uint8Array(TILE * TILE)) {
    Object.assign(this, { column, row, cells, left: TILE, right: -1, top: TILE, bottom: -1 });
  }

  // The bounds hold every live cell. Erasing leaves them loose until the next step.
  put(x, y, live) {
    this.cells[y * TILE + x] = live;
    if (!live) return;
    if (x < this.left) this.left = x;
    if (x > this.right) this.right = x;
    if (y < this.top) this.top = y;
    if (y > this.bottom) this.bottom = y;
  }
}

class Universe {
  #tiles = new Map();
  static #padded = new Uint8Array((TILE + 2) ** 2);
  generation = 0;
  population = 0;

  // A rule is {name, code, table, hexagonal, width, height, wraps}; a side of 0 is unbounded.
  constructor(rule, cells = []) {
    this.rule = rule;
    for (const [x, y] of cells) this.set(...this.#wrapped(x, y), 1);
  }

  contains(x, y) {
    const { width, height } = this.rule;
    return (!width || (x >= 0 && x < width)) && (!height || (y >= 0 && y < height));
  }

  get(x, y) {
    const column = Math.floor(x / TILE), row = Math.floor(y / TILE);
    return this.#tiles.get(`${column},${row}`)?.cells[(y - row * TILE) * TILE + x - column * TILE] ?? 0;
  }

  set(x, y, live) {
    if (!this.contains(x, y) || this.get(x, y) === live) return;
    this.population += live ? 1 : -1;
    this.#put(x, y, live);
  }

  // Calls visit(x, y) for each live cell, skipping the tiles that lie outside `box`.
  forEach(visit, box = null) {
    for (const tile of this.#tiles.values()) {
      const left = tile.column * TILE, top = tile.row * TILE;
      if (box && (left > box.right || top > box.bottom || left + TILE <= box.left || top + TILE <= box.top)) {
        continue;
      }
      for (let y = tile.top; y <= tile.bottom; y++) {
        for (let x = tile.left; x <= tile.right; x++) {
          if (tile.cells[y * TILE + x]) visit(left + x, top + y);
        }
      }
    }
  }

  cells() {
    const cells = [];
    this.forEach((x, y) => cells.push([x, y]));
    return cells;
  }

  // A few cells that reach as far as the live ones do. Slanted rows make a tile's corners too loose for that.
  outline() {
    if (this.rule.hexagonal || !this.generation) return this.cells();
    return [...this.#tiles.values()].flatMap((tile) => moved(cornersOf(tile), tile.column * TILE, tile.row * TILE));
  }

  copy() {
    const copy = new Universe(this.rule);
    for (const [key, tile] of this.#tiles) {
      copy.#tiles.set(key, Object.assign(new Tile(0, 0, null), tile, { cells: tile.cells.slice() }));
    }
    return Object.assign(copy, { generation: this.generation, population: this.population });
  }

  step() {
    if (this.rule.wraps) this.#copyEdgesAcross();
    const next = new Map(), tried = new Set();
    this.population = 0;
    for (const { column, row, left, right, top, bottom } of this.#tiles.values()) {
      for (let y = row - (top === 0); y <= row + (bottom === TILE - 1); y++) {
        for (let x = column - (left === 0); x <= column + (right === TILE - 1); x++) {
          const key = `${x},${y}`;
          if (tried.has(key)) continue;
          tried.add(key);
          const tile = this.#successor(x, y);
          if (tile.right >= 0) next.set(key, tile);
        }
      }
    }
    this.#tiles = next;
    this.generation++;
  }

  #wrapped(x, y) {
    const wrap = (value, side) => (side && this.rule.wraps ? ((value % side) + side) % side : value);
    return [wrap(x, this.rule.width), wrap(y, this.rule.height)];
  }

  #put(x, y, live) {
    const column = Math.floor(x / TILE), row = Math.floor(y / TILE), key = `${column},${row}`;
    if (!this.#tiles.has(key)) this.#tiles.set(key, new Tile(column, row));
    this.#tiles.get(key).put(x - column * TILE, y - row * TILE, live);
  }

  // A torus is a walled grid whose edge cells also stand just beyond the opposite wall.
  #copyEdgesAcross() {
    const { width, height } = this.rule, edge = [];
    const images = (at, side) => [at, side && at === 0 ? side : at, side && at === side - 1 ? -1 : at];
    this.forEach((x, y) => {
      if (x === 0 || y === 0 || x === width - 1 || y === height - 1) edge.push([x, y]);
    });
    for (const [x, y] of edge) {
      for (const i of images(x, width)) for (const j of images(y, height)) this.#put(i, j, 1);
    }
  }

  #successor(column, row) {
    const padded = this.#withNeighbours(column, row), stride = TILE + 2;
    const table = this.rule.table, tile = new Tile(column, row);
    for (let y = 0; y < TILE; y++) {
      let index = 0;
      for (let x = -2, at = y * stride; x < TILE; x++, at++) {
        // The 3x3 window slides right: its columns move up a bit, and the new one enters below.
        index = ((index << 1) & 0b110110110) | (padded[at] << 6) | (padded[at + stride] << 3);
        index |= padded[at + 2 * stride];
        if (x >= 0 && table[index] && this.contains(column * TILE + x, row * TILE + y)) {
          tile.put(x, y, 1);
          this.population++;
        }
      }
    }
    return tile;
  }

  #withNeighbours(column, row) {
    const padded = Universe.#padded.fill(0);
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        const tile = this.#tiles.get(`${column + dx},${row + dy}`);
        if (!tile) continue;
        const shiftX = dx * TILE + 1, shiftY = dy * TILE + 1;
        const left = Math.max(tile.left, -shiftX), right = Math.min(tile.right, TILE + 1 - shiftX);
        const top = Math.max(tile.top, -shiftY), bottom = Math.min(tile.bottom, TILE + 1 - shiftY);
        for (let y = top; y <= bottom; y++) {
          for (let x = left; x <= right; x++) {
            padded[(y + shiftY) * (TILE + 2) + x + shiftX] = tile.cells[y * TILE + x];
          }
        }
      }
    }
    return padded;
  }
}
