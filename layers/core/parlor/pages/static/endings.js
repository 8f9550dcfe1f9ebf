// Resigning, the countdown that both players see when one has gone quiet, and hearing that the opponent has begun another game.

import { subtitle } from "./booth-words.js";
import { focusBoard } from "./player.js";
import { chime } from "./sound.js";
import { namesIn, write } from "./words.js";

/**
 * What a page adds to the API's view.
 * @typedef {object} Shown
 * @property {number | null} claimAt When `claimInMs` runs out, by this device's clock.
 * @property {number | null} dueAt The same for `timeLeftMs`.
 * @property {boolean} [counts] In a drawer, whether the game is a result.
 * @property {boolean} [hasLostSeat] Whether this spectator once had a seat here.
 * @property {View} [next] The game that has begun, while this finished one is kept on the screen.
 */

/** @typedef {import("./openapi").View & Shown} View */
/** @typedef {(route: string, body?: object) => Promise<boolean>} Command */

const COUNTDOWN_SECONDS = 30;
const CHANGE_MS = 8000;

const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
const goOn = document.getElementById("go-on");
const [resign, claim, here] = ["resign", "claim", "here"].map(
  (id) => /** @type {HTMLButtonElement} */ (document.getElementById(id)),
);

/**
 * @param {View} view
 * @param {Pick<View, "game" | "options">} other
 */
export const isSameGame = (view, { game, options }) =>
  view.game === game &&
  Object.entries(options).every(([key, value]) => key === "first_seat" || view.options[key] === value);

/** @param {number | null} time */
const secondsUntil = (time) => (time ? Math.ceil((time - Date.now()) / 1000) : Infinity);

/**
 * @param {number} seconds Until the opponent may claim.
 * @returns {[english: string, japanese: string]}
 */
const warning = (seconds) =>
  seconds > 0
    ? [`Move in ${seconds} s, or you may lose`, `あと${seconds}秒`]
    : ["Move now, or you may lose", "時間切れです"];

/**
 * Returns the function to call with each view that is drawn.
 * @param {object} page
 * @param {Command} page.command
 * @param {() => boolean | Promise<boolean>} page.confirmResign
 * @param {() => void} [page.showNext] For a page that keeps a finished game on the screen.
 * @param {() => void} [page.onLate] Is called as this player's countdown begins.
 */
export function offerEndings({ command, confirmResign, showNext, onLate }) {
  /** @type {View | undefined} */
  let view;
  let change = { until: 0, isSameGame: true };

  function render() {
    if (!view) return;
    const isPlaying =
      view.status === "playing" && view.seat > 0 && !view.left.some((seat) => seat === view?.seat);
    const hasLeft = view.left.some((seat) => seat !== view?.seat);
    const seconds = secondsUntil(view.claimAt);
    const secondsLeft = isPlaying ? secondsUntil(view.dueAt) : Infinity;
    const isLate = secondsLeft <= COUNTDOWN_SECONDS;
    const wasLate = "late" in notice.dataset;
    if (isLate && !wasLate) {
      chime();
      onLate?.();
    }
    const isQuiet = isPlaying && seconds <= COUNTDOWN_SECONDS;
    resign.hidden = !isPlaying || hasLeft;
    if (goOn) goOn.hidden = !view.next;
    here.hidden = !(isLate && view.canSayHere);
    claim.hidden = !isQuiet;
    claim.disabled = seconds > 0;
    if (isQuiet && seconds > 0) subtitle(claim, `Claim in ${seconds} s`, `あと${seconds}秒`);
    else subtitle(claim, "Claim the win", "勝ちにする");

    const [english, japanese] = isLate ? warning(secondsLeft) : news(view, isQuiet && !hasLeft);
    // A screen reader hears the warning begin, and not each of its seconds.
    notice.ariaLive = isLate && wasLate ? "off" : "polite";
    notice.toggleAttribute("data-late", isLate);
    write(notice, english, { names: namesIn(view), japanese });
  }

  /**
   * The first of these that holds is the notice.
   * @param {View} view
   * @param {boolean} isQuiet
   * @returns {[english: string, japanese?: string]}
   */
  function news({ players, seat, next, hasLostSeat }, isQuiet) {
    const opponent = players[2 - seat]?.name;
    if (hasLostSeat)
      return [players[1] ? "Someone else has your seat now" : `${players[0]?.name} has freed your seat`];
    if (next) return [`${opponent} has begun a new game`, "次の対局です"];
    if (isQuiet) return [`${opponent} has gone quiet`, "相手の応答がありません"];
    if (Date.now() >= change.until) return [""];
    if (change.isSameGame) return [`${opponent} started over`, "最初からやり直しです"];
    return [`${opponent} picked this game`];
  }

  /** @param {string} route */
  async function end(route) {
    await command(route);
    // Keyboard focus would be lost with the button that has just been hidden.
    const next = document.querySelector(".actions > button:not([hidden])");
    if (next instanceof HTMLElement) next.focus();
  }

  resign.onclick = async () => (await confirmResign()) && end("resign");
  claim.onclick = () => end("claim");
  here.onclick = () => command("here").then(focusBoard);
  if (goOn && showNext) goOn.onclick = showNext;
  setInterval(render, 1000);

  return (/** @type {View} */ drawn) => {
    const isTheirs = view && drawn.round > view.round && drawn.startedBy === 3 - drawn.seat;
    const isSame = !view || isSameGame(view, drawn);
    const isNews = isTheirs && (view?.status === "playing" || !isSame);
    change = { until: isNews ? Date.now() + CHANGE_MS : 0, isSameGame: isSame };
    view = drawn;
    render();
  };
}
