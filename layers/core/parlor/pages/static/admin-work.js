// How the Admin tab works: one task at a time, which may ask first, shows its progress, and says how it ended.

import { element } from "./board-kit.js";
import { ignoreSecondTaps } from "./buttons.js";
import { credentials } from "./credentials.js";
import { sleep } from "./session.js";
import { write } from "./words.js";

// API Gateway gives up after 30 s.
const TIMEOUT_MS = 35_000;
const MOST_STALLS = 5;
const STALL_MS = 1000;
const UNANSWERED =
  "Parlor did not answer, so this may or may not have been done. Check your connection, and look before you try again.";
/** @type {Record<number, string | undefined>} After these, nothing in the tab can work. */
const SHUT_OUT = {
  401: "This page has lost touch with the world. Close it, then click the menu by a board to carry on.",
  403: "Topia says that you are not an admin of this world, so you cannot use this tab.",
};

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const [panel, news, problem] = ["admin", "admin-news", "admin-problem"].map(byId);
const bar = /** @type {HTMLProgressElement} */ (panel.querySelector("progress"));
const question = /** @type {HTMLDialogElement} */ (byId("question"));

/** Its message is for the teacher. */
export class Problem extends Error {}

/**
 * Nothing is sent again by itself: a second `add` would place a second board.
 * @param {string} route
 * @param {object} [body]
 */
export async function post(route, body) {
  const response = await fetch(`../admin/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...body, ...credentials }),
    credentials: "omit",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => undefined);
  const reply = await response?.json().catch(() => undefined);
  if (response?.ok && reply) return reply;
  if (!response || !reply?.code) throw new Problem(UNANSWERED); // Parlor's own errors have a code.
  const shutOut = response.status === 401 || reply.code === "not_admin" ? SHUT_OUT[response.status] : "";
  if (shutOut) {
    showPart("shut");
    byId("admin-parts").hidden = true;
  }
  throw new Problem(shutOut || reply.message);
}

/**
 * Sends a request again for as long as it leaves work undone. Resolves to what the teacher is told.
 * @param {string} doing
 * @param {string} done
 * @param {() => Promise<import("./openapi").Progress>} send
 */
export async function finish(doing, done, send) {
  showBusy(doing);
  let [most, least, stalls] = [0, Infinity, 0];
  for (;;) {
    const reply = await send();
    if (!reply.remaining) {
      const undrawn = reply.boards.flatMap((board, index) => (board.isHalfDrawn ? `Board ${index + 1}` : []));
      return undrawn.length ? `${done} Topia has yet to finish drawing ${undrawn.join(", ")}.` : done;
    }
    stalls = reply.remaining < least ? 0 : stalls + 1;
    if (stalls === MOST_STALLS) {
      throw new Problem(
        "Only part of this is done, because Topia or Parlor is busy. Wait a minute, then do what is left.",
      );
    }
    [most, least] = [Math.max(most, reply.remaining), Math.min(least, reply.remaining)];
    write(news, `${doing} ${reply.remaining} to go. Keep this page open.`);
    bar.value = 1 - reply.remaining / (most + 1);
    await sleep(stalls * STALL_MS);
  }
}

/** @param {string} doing */
export function showBusy(doing) {
  write(news, doing);
  bar.removeAttribute("value");
  bar.hidden = false;
}

/** @typedef {() => Promise<string | void>} Task Resolves to what the teacher is told. */

/**
 * Runs a task, unless one is running.
 * @param {Task} task
 */
export async function work(task) {
  if (panel.hasAttribute("data-working")) return;
  panel.toggleAttribute("data-working", true);
  for (const message of [news, problem]) write(message, "");
  try {
    write(news, (await task()) ?? "");
  } catch (error) {
    write(news, "");
    write(problem, error instanceof Problem ? error.message : "Something went wrong. Open the menu again.");
    if (!(error instanceof Problem)) reportError(error);
  }
  bar.hidden = true;
  panel.toggleAttribute("data-working", false);
  // Keyboard focus would be lost with a button that has gone.
  if (document.hasFocus() && !document.querySelector("main :focus")?.getClientRects().length) {
    /** @type {HTMLElement} */ (panel.querySelector("section:not([hidden]) h1")).focus();
  }
}

/**
 * @param {HTMLElement} button
 * @param {Task} task
 */
export function offer(button, task) {
  button.onclick = () => work(task);
  return button;
}

/** @param {string} part */
export function showPart(part) {
  for (const section of panel.querySelectorAll("section")) section.hidden = section.id !== `admin-${part}`;
  scrollTo(0, 0);
}

/**
 * Shows what is about to be done, and resolves to whether the teacher agrees.
 * @param {{ title: string, effects: string[], yes: string, names?: string[] }} asked
 * @returns {Promise<boolean>}
 */
export function ask({ title, effects, yes, names = [] }) {
  write(news, "");
  bar.hidden = true;
  write(byId("question-title"), title, { names });
  byId("question-effects").replaceChildren(...effects.map((effect) => sentence("li", effect, names)));
  byId("answer-yes").textContent = yes;
  question.returnValue = "";
  question.showModal();
  byId("answer-no").focus(); // A frame from another origin may not use `autofocus`.
  return new Promise((resolve) => {
    question.onclose = () => resolve(question.returnValue === "yes");
  });
}

// A frame may forbid forms, so the question has none.
for (const answer of ["yes", "no"]) byId(`answer-${answer}`).onclick = () => question.close(answer);
// A task can end between the halves of a double tap, and a question can open under the finger.
ignoreSecondTaps(panel, document.body);

/**
 * @param {string} tag
 * @param {string} text
 * @param {string[]} names Those in the text, which are kept from being translated.
 * @returns {HTMLElement}
 */
export function sentence(tag, text, names) {
  const node = element(tag);
  write(node, text, { names });
  return node;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
