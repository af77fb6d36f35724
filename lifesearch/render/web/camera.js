// Where the player's board looks: at the whole pattern, after it as it moves, or where the user put it.
"use strict";

// The counts and the camera's buttons lie over this much of the board's top and bottom.
const OVERLAY_PIXELS = 54;
const LARGEST_GRID_SHOWN_WHOLE = 256;

class Camera {
  following = false;
  #movedByHand = false;

  constructor(player) {
    this.player = player;
    this.board = player.board;
  }

  get cellsInView() {
    let seen = 0;
    this.player.universe.forEach((x, y) => (seen += this.board.shows(x, y)), this.board.visibleBox);
    return seen;
  }

  // As for a pattern that has just been opened. A chain, a patch or a bounded grid is framed once and for all.
  frame() {
    const { universe: { rule }, hasChain, drawing } = this.player;
    this.following = !(rule.width && rule.height) && !hasChain && !drawing.patch;
    this.fit();
  }

  fit() {
    const { outline, universe } = this.player, { width, height } = universe.rule;
    const whole = width && height && (Math.max(width, height) <= LARGEST_GRID_SHOWN_WHOLE || !outline.length);
    const grid = cornersOf({ left: 0, top: 0, right: width - 1, bottom: height - 1 });
    this.board.fit(whole ? grid : outline, whole ? 1 : 3, outline.length ? 32 : 20, OVERLAY_PIXELS);
    this.#movedByHand = false;
    this.player.refresh();
  }

  follow(following) {
    this.following = following;
    if (following) this.fit();
    this.player.refresh();
  }

  pan(dx, dy) {
    this.board.pan(dx, dy);
    this.#movedByHand = true;
    this.follow(false);
  }

  // Following would undo a zoom into a part of the pattern, so that ends it.
  zoomBy(...zoom) {
    const { board, player } = this;
    board.zoomBy(...zoom);
    this.#movedByHand = true;
    this.following &&= board.zoom <= board.zoomFor(board.extentOf(player.universe.outline()), 2);
    player.refresh();
  }

  // After a jump in time or a change of the window. A view that the user chose stays if it shows enough.
  recover({ whole }) {
    const { population } = this.player.universe;
    if (!this.#movedByHand || this.cellsInView < (whole ? population : Math.min(population, 1))) this.fit();
    this.player.refresh();
  }

  // Keeps a pattern that travels near the middle, and backs away from one that spreads.
  track() {
    const { board, player: { universe } } = this;
    if (!this.following || !universe.population) return;
    const extent = board.extentOf(universe.outline());
    board.zoom = Math.min(board.zoom, board.zoomFor(extent, 2));
    for (const [axis, side, pixels] of [["x", "width", "clientWidth"], ["y", "height", "clientHeight"]]) {
      const slack = Math.max((board.canvas[pixels] / board.zoom - extent[side]) / 4, 1);
      board[axis] = Math.min(Math.max(board[axis], extent[axis] - slack), extent[axis] + slack);
    }
  }
}
