// Connects the buttons and keys, and starts the game.
"use strict";

const player = new Player();

/** @type {Record<string, () => void>} */
const BUTTONS = {
  undo: () => player.undo(),
  restart: () => player.restart(),
  hint: () => {
    player.stop();
    player.hint();
  },
  solve: () => player.solve(),
  all: () => player.atlas.toggle("all"),
  search: () => player.atlas.toggle("search"),
  in: () => player.atlas.view.camera.zoom(1.5),
  out: () => player.atlas.view.camera.zoom(1 / 1.5),
  fit: () => player.atlas.view.fit(),
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !/^[a-z]$/i.test(event.key)) return;
  const key = event.key.toLowerCase();
  const cross = ".cross.hinted, .cross:not(#moves:has(.hinted) *)";
  const target = document.querySelector(key === "c" ? cross : `[aria-keyshortcuts="${key}"]:not([hidden])`);
  if (target instanceof HTMLElement) target.click();
});

document.title = byId("title").textContent = puzzle.title || "A puzzle";
byId("hint").hidden = byId("solve").hidden = !puzzle.hasGoal;
drawAim();
player.show();
