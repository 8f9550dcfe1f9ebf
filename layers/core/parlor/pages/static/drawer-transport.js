// How a drawer reaches the server: it changes the board with Topia's credentials, and reads it with a token.

import { halt, reach } from "./api.js";
import { credentials } from "./credentials.js";
import { openSocket } from "./player.js";

/**
 * @template [Reply=import("./openapi").DrawerView]
 * @typedef {import("./session.js").Answer<Reply>} Answer
 */

const NO_BOARD = ["board_not_found", "wrong_scene", "needs_reset", "key_asset_missing"];
// A token lasts 15 minutes, which leaves time for several tries.
const RENEW_AFTER_MS = 12 * 60_000;
const RENEW_AGAIN_MS = 30_000;

/** As Topia said when the drawer was last opened. */
export const visitor = { isAdmin: false };

let token = "";
let renewAt = 0;
/** @type {Promise<Answer> | undefined} */
let opening;

/**
 * Never resolves if the drawer cannot go on: a message then takes the page's place.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Answer<any>>}
 */
async function request(method, path, body) {
  const isRead = method === "GET";
  const options = { credentials: "omit", ...(isRead && { headers: { Authorization: `Bearer ${token}` } }) };
  const answer = await reach(method, path, isRead ? undefined : { ...body, ...credentials }, options);
  if (answer.status === 401 && !isRead) return halt("closed");
  return NO_BOARD.includes(answer.body.code) ? halt("no-board") : answer;
}

/** @returns {Promise<Answer>} */
async function fetchToken() {
  renewAt = Date.now() + RENEW_AGAIN_MS;
  /** @type {Answer<import("./openapi").Opened>} */
  const answer = await request("POST", "open");
  opening = undefined;
  if (answer.status === 400) return halt("closed"); // The link lacks a credential.
  if (!answer.ok) return token || !answer.answered ? answer : halt("stopped", answer.body.message);
  token = answer.body.token;
  visitor.isAdmin = answer.body.isAdmin;
  renewAt = Date.now() + RENEW_AFTER_MS;
  return { ...answer, body: answer.body.view };
}

function open() {
  opening ??= fetchToken();
  return opening;
}

/**
 * @param {string} path
 * @returns {Promise<Answer<any>>}
 */
export async function read(path) {
  if (Date.now() >= renewAt) open(); // Meanwhile, the old token still reads.
  const sentWith = token;
  const answer = await request("GET", path);
  if (answer.status !== 401) return answer;
  if (token !== sentWith) return request("GET", path); // Another read has renewed it meanwhile.
  const opened = await open();
  return opened.ok ? request("GET", path) : opened;
}

/** @type {import("./session.js").Transport} */
export const transport = {
  call(method, path, body) {
    if (path === "open") return open();
    return method === "GET" ? read(path) : request(method, path, body);
  },
  viewPath: "view",
  moveRequest: (move, version) => ["move", { move, version }],
  connect: () => openSocket({ token }),
};
