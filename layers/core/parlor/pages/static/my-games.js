// The rooms and booth matches that this browser has sat at lately, and what it remembers of each.

import { kept } from "./api.js";

/**
 * @typedef {object} Memory
 * @property {number} [at] When it was last on the screen.
 * @property {string} [game]
 * @property {number} [round] The round that the player has gone on to.
 * @property {boolean} [isOver] Whether nothing is left to see: they have seen it end, or are out of it.
 * @property {boolean} [isSeated] False once the host has freed their seat.
 * @property {boolean} [wantsNoName]
 */

const KEEP_MS = 7 * 24 * 3600 * 1000;
const MOST_OVER = 20;
const storage = kept("localStorage", "parlor.games");

/** @type {[string, Memory][]} Stands in where storage is blocked. */
let fallback = [];

/** @returns {[string, Memory][]} Each one's code, and its memory. The latest is first. */
export function myGames() {
  /** @type {[string, Memory][]} */
  const games = storage.get() ?? fallback;
  return games.filter(([, { at = 0 }]) => Date.now() - at < KEEP_MS);
}

/** @param {string} code */
export const recall = (code) => new Map(myGames()).get(code) ?? {};

/**
 * @param {string} code
 * @param {Memory} news
 */
export function remember(code, news) {
  save([[code, { ...recall(code), ...news, at: Date.now() }], ...allBut(code)]);
}

/**
 * The finished game that this player has not gone on from, if their opponent has begun another.
 * @param {import("./endings.js").View} view
 */
export function resultBehind({ code, seat, round, startedBy, previous }) {
  const isBehind = seat && startedBy !== seat && previous && previous.round < round;
  return isBehind && (recall(code).round ?? round) <= previous.round ? previous : null;
}

/** @param {string} code */
export const forget = (code) => save(allBut(code));

/** @param {string} code */
const allBut = (code) => myGames().filter(([each]) => each !== code);

/** @param {[string, Memory][]} games */
function save(games) {
  const dropped = games.filter(([, { isOver }]) => isOver).slice(MOST_OVER);
  fallback = games.filter((game) => !dropped.includes(game));
  storage.set(fallback);
}
