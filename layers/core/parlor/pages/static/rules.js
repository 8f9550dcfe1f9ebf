// "How to play", which opens over the game.

const button = /** @type {HTMLButtonElement} */ (document.getElementById("open-rules"));
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("rules"));

button.onclick = () => dialog.showModal();

/** @param {string} game */
export function offerRules(game) {
  for (const section of dialog.querySelectorAll("section")) section.hidden = section.dataset.rulesOf !== game;
  button.hidden = false;
}
