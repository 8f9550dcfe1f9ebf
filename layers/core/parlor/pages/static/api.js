// What every page stands on: calls to the API with their two notices, and what the browser remembers.

import { untilAnswered } from "./session.js";
import { write } from "./words.js";

const TIMEOUT_MS = 12_000;
const PROBLEM_MS = 5000;
const UNANSWERED = { ok: false, answered: false, body: { message: "Parlor is not answering. Please try again." } };
const UNREADABLE = ["newer_format", "unknown_game", "damaged"];

let problemTimer;
let stopped;

/** Resolves to `{ ok, answered, body }`. If it was not answered, it may still have been done. Never resolves once stopped. */
export async function call(method, path, body) {
  if (method === "POST" && !keepsCookies()) halt("no-cookies");
  return reach(method, path, body);
}

/** As `call`, for a page that needs no cookie. `options` are for `fetch`. */
export async function reach(method, path, body, options) {
  if (stopped) return stopped;
  const answer = await send(method, path, body, options).catch(() => UNANSWERED);
  if (UNREADABLE.includes(answer.body.code)) halt("stopped", answer.body.message);
  showOffline(!answer.answered && !stopped);
  return stopped ?? answer;
}

// A seat belongs to a cookie, and would be lost at once. `navigator.cookieEnabled` can be true though they are blocked.
function keepsCookies() {
  document.cookie = "parlor_probe=1; SameSite=Lax";
  const isKept = document.cookie.includes("parlor_probe=");
  document.cookie = "parlor_probe=; SameSite=Lax; Max-Age=0";
  return isKept;
}

export const halt = (template, message) => (stopped ??= stop(template, message));

// Asking again cannot help, so the message takes the page's place.
function stop(template, message) {
  const page = document.querySelector("main");
  page.hidden = true;
  page.after(document.getElementById(template).content);
  if (message) document.getElementById("why-stopped").textContent = message;
  dispatchEvent(new Event("stopped"));
  return new Promise(() => {});
}

/** As `call`, but resent until it is answered: only for what counts once however often it is sent. */
export const insist = (method, path, body) => untilAnswered(() => call(method, path, body));

// `keepalive` lets a move outlive its tab.
async function send(method, path, body, options) {
  const json = body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, { method, ...json, ...options, keepalive: method !== "GET", signal: AbortSignal.timeout(TIMEOUT_MS) });
  const answer = await response.json();
  if ((response.status === 429 || response.status > 500) && !UNREADABLE.includes(answer.code)) return UNANSWERED;
  if (response.status >= 500 && !answer.code) return UNANSWERED; // API Gateway's own: Parlor's have a code.
  return { ok: response.ok, answered: true, status: response.status, body: answer };
}

/** Resolves once the page is in sight. */
export async function seen() {
  if (!document.hidden) return;
  await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}

export function showProblem(message, more) {
  const notice = document.getElementById("problem");
  write(notice, message, more);
  clearTimeout(problemTimer);
  problemTimer = setTimeout(() => write(notice, ""), PROBLEM_MS);
}

function showOffline(offline) {
  write(document.getElementById("offline"), offline ? "Offline. Reconnecting…" : "");
}

addEventListener("offline", () => showOffline(true));
addEventListener("online", () => showOffline(false));

/** A value that the browser keeps. Storage can be blocked or full, and nothing may depend on it. */
export function kept(storage, key) {
  return {
    get() {
      try {
        return JSON.parse(window[storage].getItem(key)) ?? undefined;
      } catch {
        return undefined;
      }
    },
    set(value) {
      try {
        if (value) window[storage].setItem(key, JSON.stringify(value));
        else window[storage].removeItem(key);
      } catch {}
    },
  };
}

export const playerName = kept("localStorage", "parlor.name");
