// The lobby's list of this browser's open games, and whose turn it is in each.

import { forget, myGames, recall, remember, resultBehind } from "./my-games.js";
import { namesIn, write } from "./words.js";

/** @typedef {import("./endings.js").View} View */

const REFRESH_MS = 15_000;
const TIMEOUT_MS = 12_000;
const MOST_OVER_WATCHED = 8;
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

  /** @param {string} code */
  async function refreshRow(code) {
    // Not by `call`, which stops the whole page for one match that cannot be read.
    const path = isRoom(code) ? `/api/rooms/${code}` : `/api/match/${code}`;
    const answer = await fetch(path, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (answer.status === 404) {
      forget(code);
      showRow(code);
    }
    if (!answer.ok) return;
    /** @type {View} */
    const view = await answer.json();
    const { isOver = false, round } = recall(code);
    const hasSeenEnd = isOver && view.ending && round === view.round;
    const isOpen = view.seat !== 0 && !view.left.includes(view.seat) && !hasSeenEnd;
    if (isOver === isOpen) remember(code, { isOver: !isOpen });
    showRow(code, isOpen ? describe(view) : undefined, namesIn(view)).toggleAttribute(
      "data-go",
      view.canMove,
    );
  }

  /** @param {number} [mostOver] How many finished games to ask about, since a rematch may have begun. */
  async function refresh(mostOver) {
    if (document.hidden) return;
    const games = new Map(myGames());
    const open = [...games].filter(([, { isOver }]) => !isOver);
    const over = [...games].filter(([, { isOver }]) => isOver).slice(0, mostOver);
    for (const code of rows.keys()) if (!games.has(code)) showRow(code);
    // At once, so that the games below do not move when the answers come.
    for (const [code, { game = "" }] of open) if (!rows.has(code)) showRow(code, { game: gameName(game) });
    // One at a time, or a long list would be throttled. Offline, a row stays.
    for (const [code] of [...open, ...over]) await refreshRow(code).catch(() => {});
  }

  document.addEventListener("visibilitychange", () => refresh());
  setInterval(() => refresh(MOST_OVER_WATCHED), REFRESH_MS);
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
  const result = resultBehind(view);
  return {
    game: gameName(view.game),
    opponent: opponent?.name ?? `Room ${view.code}`,
    turn: result && !view.ending ? `${whoseTurn(result)} · ${whoseTurn(view)}` : whoseTurn(result ?? view),
  };
}

/** @param {import("./openapi").GameView & { left?: number[] }} view */
function whoseTurn({ status, seat, winner, canMove, left }) {
  if (status === "waiting") return "Waiting for a friend";
  if (status === "draw") return "A draw";
  if (status === "won") return winner === seat ? "You won" : "They won";
  if (left?.length) return "They have left";
  return canMove ? "Your turn" : "Their turn";
}
