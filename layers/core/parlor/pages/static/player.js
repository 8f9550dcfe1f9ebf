// A session on a page's one table, in a room, at the booth or in a drawer.

import { showProblem } from "./api.js";
import { ignoreSecondTaps } from "./buttons.js";
import { Session } from "./session.js";
import { chime } from "./sound.js";
import { layTable } from "./table.js";

/** @typedef {import("./endings.js").View} View */

// These refusals bring a view, or a page, that says it all.
const EXPLAINED = ["stale_version", "match_full", "match_not_found", "already_seated", "unknown_player"];

export const table = /** @type {HTMLElement} */ (document.querySelector(".table"));
const dialogs = document.querySelectorAll("dialog");

/**
 * @param {import("./session.js").Transport} transport
 * @param {object} page
 * @param {(view: View) => void} page.onView Is called once each view is drawn.
 * @param {(view: View) => View} [page.toShow] What to draw in place of the newest view.
 * @param {(code: string) => void} [page.onRefusal]
 */
export function playAtTable(transport, { onView, toShow = (view) => view, onRefusal }) {
  /** @type {View} */
  let latest;
  /** @type {View} */
  let drawn;
  // With the version on the screen, which the move was chosen in, though a newer one may be on its way there.
  const show = layTable(table, async (move = {}) => Boolean(drawn) && session.play(move, drawn.version));
  const session = new Session(transport, {
    onView(view, before) {
      if (view.canMove && before?.canMove === false) chime();
      latest = { ...view, claimAt: fromNow(view.claimInMs), dueAt: fromNow(view.timeLeftMs) };
      return draw();
    },
    onRefusal({ code, message }, wasAsked) {
      if (wasAsked && !EXPLAINED.includes(code)) showProblem(message);
      onRefusal?.(code);
    },
    onBusy: (isBusy) => table.toggleAttribute("data-busy", isBusy),
    onSlowMove: (isSlow) => table.toggleAttribute("data-pending", isSlow),
    isHidden: () => document.hidden,
  });

  async function draw() {
    const view = toShow(latest);
    await show(view);
    drawn = view;
    onView(view);
  }

  /**
   * Sends a command with the version on the screen.
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<boolean>}
   */
  async function command(path, body) {
    const { version, round, counts } = drawn.next ?? drawn;
    if (await session.send("POST", path, { ...body, version })) return true;
    // A move that came meanwhile changes nobody's mind about giving up, unless it made the game count.
    const isOvertaken = drawn.version > version && drawn.round === round && drawn.status === "playing";
    return path.endsWith("resign") && isOvertaken && drawn.counts === counts && command(path);
  }

  function stop() {
    session.stop();
    for (const dialog of dialogs) dialog.close();
  }

  ignoreSecondTaps(/** @type {HTMLElement} */ (table.querySelector(".actions")));
  for (const dialog of dialogs) ignoreSecondTaps(dialog, document.body); // The board lies under it.
  addEventListener("stopped", stop);
  addEventListener("online", () => session.wake());
  document.addEventListener("visibilitychange", () => session.wake());
  // The back button restores the page as it was left, and it has stopped listening.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  return { session, command, stop, redraw: () => session.busyWith(draw()), latest: () => latest };
}

/** @param {Record<string, string>} query Says what to listen to. */
export function openSocket(query) {
  const { socket } = document.body.dataset;
  return socket ? new WebSocket(`${socket}?${new URLSearchParams(query)}`) : undefined;
}

/** @param {View} view */
export const isOver = (view) => view.status === "won" || view.status === "draw";

/** Keyboard focus would be lost with the button that is about to be hidden. */
export function focusBoard() {
  const first = table.querySelector(".board :is([tabindex='0'], button:enabled, input)");
  /** @type {HTMLElement | null} */ (first)?.focus();
}

/** @param {number | null} milliseconds */
const fromNow = (milliseconds) => (milliseconds === null ? null : Date.now() + milliseconds);
