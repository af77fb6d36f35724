// Shows the player's state in the page.
"use strict";

const element = (id) => document.getElementById(id);

function display(player) {
  const { board, universe, patch, editing, playing } = player, { generation, population } = universe;
  element("player").classList.toggle("editing", editing);
  element("player").classList.toggle("changed", !player.isOriginal);
  // A longer title could wrap, and move the board from under a finger.
  if (!player.isPainting) displayTitle(player.drawing.title);
  board.draw(universe, { patch, colour: player.atTarget ? "target" : "live" });
  if (patch) board.outline(patch.box);
  if (editing && player.cursor) board.outline(boxAround([player.cursor]));
  const start = player.atTarget ? "Replay" : element("play").dataset.label;
  setText(element("play"), playing ? "Pause" : start);
  setText(element("generation"), generation.toLocaleString("en"));
  setText(element("population"), population.toLocaleString("en"));
  setText(element("rate"), `${playing ? player.pace.reached : player.pace.asked}/s`);
  element("follow").ariaPressed = player.camera.following;
  element("undo").disabled = !player.canUndo;
  element("original").hidden = player.isBlank;
  element("hint").hidden = !editing || population > 0 || generation > 0 || Boolean(patch);
  const legend = patch?.hasDontCare() ? "Hatched: don’t care" : "Only the box counts";
  element("legend").hidden = !patch && !player.isPastOrphan;
  setText(element("legend"), player.isPastOrphan ? "Proved only of generation 0" : legend);
  for (const link of document.querySelectorAll("[data-generation]")) {
    const current = player.isOriginal && Number(link.dataset.generation) === generation;
    // Only the row scrolls, since the page itself must stay where the reader put it.
    if (current && link.ariaPressed === "false") {
      link.parentElement.scrollLeft = link.offsetLeft - (link.parentElement.clientWidth - link.offsetWidth) / 2;
    }
    link.ariaPressed = current;
  }
}

function displayTitle(title) {
  if (document.title === title) return;
  document.title = title;
  for (const heading of document.querySelectorAll("main h1")) heading.textContent = title;
}

function displayRule({ name, width, height, wraps }) {
  const bounded = width || height;
  element("rule").value = name;
  element("topology").value = bounded ? (wraps ? "T" : "P") : "";
  element("size").hidden = !bounded;
  element("size").value = bounded ? `${width}x${height}` : "";
}

// Replacing the text of a button while it is pressed would lose the click.
function setText(shown, text) {
  if (shown.textContent !== text) shown.textContent = text;
}

let noticeTimer;
function notify(text) {
  element("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (element("notice").textContent = ""), 2000 + 60 * text.length);
}
