// The keyboard: letters for the buttons, and arrows to pan or to move a cursor that Enter draws with.
"use strict";

const KEYS = { " ": "play", n: "step", r: "reset", f: "fit", e: "edit", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out" };
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
const PAN_PIXELS = 60;

const isTyping = (event) => element("dialog").open || event.target.matches?.("input[type=text], select");

function listenForKeys(player, actions) {
  const { board, camera } = player, { canvas } = board;
  const middleCell = () => board.cellAt(canvas.clientWidth / 2, canvas.clientHeight / 2);
  const cursorInView = () => player.cursor && board.shows(...player.cursor);

  function moveCursor(dx, dy) {
    const [x, y] = cursorInView() ? player.cursor : middleCell();
    player.cursor = [x + dx, y + dy];
    if (!cursorInView()) camera.pan(-dx * PAN_PIXELS - dx * board.zoom, -dy * PAN_PIXELS - dy * board.zoom);
    player.refresh();
  }

  function toggleCell() {
    moveCursor(0, 0);
    player.beginStroke();
    player.paint(...player.cursor, player.tool === "erase" ? 0 : 1 - player.universe.get(...player.cursor));
    player.endStroke();
  }

  function actionFor({ key: typed, target, shiftKey, ctrlKey, metaKey }) {
    const key = typed.toLowerCase(), draws = player.tool !== "pan" && !shiftKey, arrow = ARROWS[key];
    if (ctrlKey || metaKey) return key === "z" && !shiftKey && actions.undo;
    const onBoard = target === canvas || (target === document.body && !letsPageScroll(canvas));
    if (arrow && onBoard) return () => (draws ? moveCursor(...arrow) : camera.pan(...arrow.map((each) => -each * PAN_PIXELS)));
    if (key === "enter" && onBoard && draws) return toggleCell;
    // Space belongs to a button that was reached with the keyboard.
    return !(key === " " && target.matches("button, summary")) && actions[KEYS[key]];
  }

  document.addEventListener("keydown", (event) => {
    const action = !isTyping(event) && !event.altKey && !player.isPainting && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
