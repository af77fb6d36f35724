// Mouse, pen and touch on the board: one pointer uses the tool, two pinch and pan, the wheel zooms.
"use strict";

// On a longer page, a board that is only viewed leaves swipes, the wheel and the arrow keys to the page.
const letsPageScroll = (canvas) => getComputedStyle(canvas).touchAction !== "none";

function listenForGestures(player) {
  const { board, camera } = player, { canvas } = board;
  const pointers = new Map();
  let ink = 1;

  const pointOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const middle = (points) => [0, 1].map((axis) => points.reduce((sum, each) => sum + each[axis], 0) / points.length);
  const spread = ([first, second]) => Math.max(Math.hypot(first[0] - second[0], first[1] - second[1]), 1);

  // Pointer events are sparse, so the cells between two of them are filled in.
  function drawLine(from, to) {
    const steps = Math.max(Math.ceil(spread([from, to]) / Math.max(board.zoom / 2, 0.5)), 1);
    for (let step = 0; step <= steps; step++) {
      const point = from.map((start, axis) => start + ((to[axis] - start) * step) / steps);
      player.paint(...board.cellAt(...point), ink);
    }
  }

  canvas.addEventListener("pointerdown", (event) => {
    const point = pointOf(event);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, point);
    player.cursor = null;
    if (player.isPainting) {
      // The first finger was the start of a pinch, not a stroke.
      player.cancelStroke();
    } else if (pointers.size === 1 && event.button === 0 && !event.shiftKey && player.tool !== "pan") {
      ink = player.tool === "draw" && !player.universe.get(...board.cellAt(...point)) ? 1 : 0;
      player.beginStroke();
      drawLine(point, point);
    }
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = [...pointers.values()];
    const after = [...pointers.set(event.pointerId, pointOf(event)).values()];
    if (player.isPainting) return drawLine(before[0], after[0]);
    const from = middle(before), to = middle(after), [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    // The first moves of a swipe arrive before the browser takes it to scroll the page.
    const scrolls = event.pointerType === "touch" && after.length === 1 && Math.abs(dy) > Math.abs(dx);
    if (scrolls && letsPageScroll(canvas)) return;
    if (dx || dy) camera.pan(dx, dy);
    if (after.length > 1) camera.zoomBy(spread(after) / spread(before), ...to);
  });

  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, (event) => {
      pointers.delete(event.pointerId);
      player.endStroke();
    });
  }

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  const onWheel = (event) => {
    if (!event.ctrlKey && letsPageScroll(canvas)) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A pinch on a trackpad arrives as small turns of the wheel with Ctrl held.
    camera.zoomBy(2 ** Math.max(Math.min(-pixels / (event.ctrlKey ? 80 : 400), 1), -1), ...pointOf(event));
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}
