// Starts the player, and connects the buttons, fields and clipboard to it.
"use strict";

const player = new Player(JSON.parse(element("pattern").textContent));

// Runs an action on text from the user, and tells them if the text was wrong.
function attempt(action, complain = notify) {
  try {
    action();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    complain(error.message);
  }
}

function openDialog(text) {
  element("rle").value = text;
  element("complaint").textContent = "";
  element("dialog").showModal();
  element("rle").select();
}

async function copy() {
  try {
    await navigator.clipboard.writeText(player.rle);
    notify("RLE copied");
  } catch {
    // The browser keeps its clipboard from this page, so the user copies the text.
    openDialog(player.rle);
  }
}

function download() {
  const { universe, patch, title } = player.original;
  const lines = [`#N ${title}`, ...player.data.notes, writeFrame(universe, patch).rle];
  const href = URL.createObjectURL(new Blob([`${lines.join("\n")}\n`]));
  const name = title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 60) ?? "pattern";
  Object.assign(document.createElement("a"), { href, download: `${name}.rle` }).click();
}

function changeRule() {
  const name = element("rule").value, topology = element("topology").value;
  const { width, height } = player.board.extentOf(player.drawing.outline);
  const size = element("size").value || [width, height].map((side) => Math.ceil((side + 20) / 10) * 10).join("x");
  attempt(() => player.changeRule(name.includes(":") || !topology ? name : `${name}:${topology}${size}`));
  displayRule(player.universe.rule);
}

const actions = {
  play: () => player.play(),
  step: () => player.step(),
  reset: () => player.reset(),
  edit: () => {
    player.edit();
    display(player);
    player.board.canvas.focus({ preventScroll: true });
  },
  original: () => {
    if (!player.isOriginal) notify("Edit, then Undo, brings your drawing back.");
    player.showOriginal();
    player.edit(false);
    player.camera.frame();
  },
  undo: () => player.undo(),
  clear: () => player.clear(),
  "zoom-in": () => player.camera.zoomBy(1.5),
  "zoom-out": () => player.camera.zoomBy(1 / 1.5),
  fit: () => player.camera.fit(),
  follow: () => player.camera.follow(!player.camera.following),
  copy,
  download,
  paste: () => openDialog(""),
  cancel: () => element("dialog").close(),
  load: () =>
    attempt(
      () => {
        player.paste(element("rle").value);
        element("dialog").close();
      },
      (message) => (element("complaint").textContent = message),
    ),
};
for (const [id, action] of Object.entries(actions)) element(id).addEventListener("click", action);
for (const id of ["rule", "topology", "size"]) element(id).addEventListener("change", changeRule);
element("speed").addEventListener("input", () => player.changeSpeed());
for (const link of document.querySelectorAll("[data-generation]")) {
  link.addEventListener("click", () => {
    player.showOriginal(Number(link.dataset.generation));
    player.camera.recover({ whole: false });
  });
}
// After a click, Space should play, and not press the same button again.
document.addEventListener("click", (event) => {
  if (event.detail) event.target.closest("button")?.blur();
});
// Back fills the fields with what they last held, which need not be what is running.
addEventListener("pageshow", () => setTimeout(() => displayRule(player.universe.rule)));
new ResizeObserver(() => player.isPainting || player.camera.recover({ whole: false })).observe(element("board"));
listenForGestures(player);
listenForKeys(player, actions);

// The dots of a pattern that is scaled down are not its cells, so they are neither copied nor replaced.
if (!player.data.scale) {
  keepWork(player);
  document.addEventListener("copy", (event) => {
    if (isTyping(event) || String(getSelection())) return;
    event.preventDefault();
    event.clipboardData.setData("text/plain", player.rle);
    notify("RLE copied");
  });
  document.addEventListener("paste", (event) => {
    if (!isTyping(event)) attempt(() => player.paste(event.clipboardData.getData("text/plain")));
  });
}
