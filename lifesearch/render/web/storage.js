// Keeps the user's drawing for as long as the tab is open, so that a reload or a visit elsewhere loses nothing.
"use strict";

function keepWork(player) {
  // A page that is written again at the same address may hold another pattern, so the key names both.
  const key = `lifesearch ${location.pathname} ${player.data.digest}`;

  // A browser may forbid storage, and has room for a few megabytes.
  function withStorage(use) {
    try {
      return use(sessionStorage);
    } catch (error) {
      if (error instanceof DOMException) return null;
      throw error;
    }
  }

  function save(storage) {
    const { work, isOriginal } = player;
    storage.removeItem(key);
    if (work) storage.setItem(key, JSON.stringify({ ...writeFrame(work.universe, work.patch), title: work.title, isOriginal }));
    return true;
  }

  const saved = JSON.parse(withStorage((storage) => storage.getItem(key)));
  if (saved) {
    const { live, patch, rule } = readFrame(saved);
    player.change(new Drawing(new Universe(rule, live), patch, saved.title));
    if (saved.isOriginal) player.showOriginal();
    player.edit(!saved.isOriginal);
    player.camera.frame();
  }
  // A phone may drop a tab that is out of sight, with no further event.
  document.addEventListener("visibilitychange", () => document.hidden && withStorage(save));
  // The browser asks before it leaves work that could not be kept.
  addEventListener("beforeunload", (event) => {
    if (!withStorage(save) && player.work) event.preventDefault();
  });
}
