// The lobby's list of this browser's open games, and whose turn it is in each.

import { forget, myGames } from "./my-games.js";
import { namesIn, write } from "./words.js";

/** @typedef {import("./endings.js").View} View */

const REFRESH_MS = 15_000;
const MOST = 8;
const CODE_LENGTH = 6;

/** @param {HTMLElement} section */
export function listOpenGames(section) {
  const list = /** @type {HTMLElement} */ (section.querySelector("ul"));
  const template = /** @type {HTMLTemplateElement} */ (section.querySelector("template"));
  /** @type {Map<string, HTMLElement>} */
  const rows = new Map();

  /**
   * @param {string} code
   * @param {Record<string, string>} [texts] By class. Without them, the row goes.
   * @param {string[]} [names]
   */
  function showRow(code, texts, names) {
    const row = rows.get(code) ?? addRow(code);
    row.hidden = !texts;
    for (const [name, text] of Object.entries(texts ?? {}))
      write(/** @type {Element} */ (row.querySelector(`.${name}`)), text, { names });
    section.hidden = [...rows.values()].every((each) => each.hidden);
    return row;
  }

  /** @param {string} code */
  function addRow(code) {
    const row = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
    row.querySelector("a")?.setAttribute("href", isRoom(code) ? `/r/${code}` : `/match/${code}`);
    rows.set(code, list.appendChild(row));
    return row;
  }

  /**
   * @param {string} code
   * @param {import("./my-games.js").Memory} memory
   */
  async function refreshRow(code, { game = "", isOver }) {
    // At once, so that the games below do not move when the answer comes.
    if (!rows.has(code)) showRow(code, isOver ? undefined : { game: gameName(game) });
    // Not by `call`, which stops the whole page for one match that cannot be read.
    const answer = await fetch(isRoom(code) ? `/api/rooms/${code}` : `/api/match/${code}`);
    if (answer.status === 404) forget(code);
    else if (!answer.ok) return;
    /** @type {View} */
    const view = await answer.json();
    const isOpen = view.seat && !view.left.includes(view.seat) && !(isOver && view.ending);
    const row = isOpen ? showRow(code, describe(view), namesIn(view)) : showRow(code);
    row.toggleAttribute("data-go", Boolean(view.canMove));
  }

  function refresh() {
    if (document.hidden) return;
    const games = new Map(myGames().slice(0, MOST));
    for (const code of rows.keys()) if (!games.has(code)) showRow(code);
    for (const [code, memory] of games) refreshRow(code, memory).catch(() => {}); // Offline: the row stays.
  }

  document.addEventListener("visibilitychange", refresh);
  setInterval(refresh, REFRESH_MS);
  refresh();
}

/** @param {string} code */
const isRoom = (code) => code.length === CODE_LENGTH;

/** @param {string} id */
const gameName = (id) =>
  document.querySelector(`.shelf a[href="/games/${CSS.escape(id)}"]`)?.textContent ?? id;

/** @param {View} view */
function describe(view) {
  const opponent = view.players[2 - view.seat];
  return {
    game: gameName(view.game),
    opponent: opponent?.name ?? `Room ${view.code}`,
    turn: whoseTurn(view),
  };
}

/** @param {View} view */
function whoseTurn({ status, seat, winner, canMove, left }) {
  if (status === "waiting") return "Waiting for a friend";
  if (status === "draw") return "A draw";
  if (status === "won") return winner === seat ? "You won" : "They won";
  if (left.length) return "They have left";
  return canMove ? "Your turn" : "Their turn";
}
