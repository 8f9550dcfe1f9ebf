// The Admin tab's records: the report, a new term, and forgetting a child.

import { ask, byId, count, finish, offer, Problem, post, showBusy } from "./admin-work.js";
import { element } from "./board-kit.js";

/** @typedef {import("./openapi").Report} Report */
/** @typedef {Report["players"][number]} Player */

// Without it, Excel takes a CSV to be in the computer's own alphabet, and garbles "José".
const BYTE_ORDER_MARK = "\uFEFF";
const QUOTED_OR_COMMA = /"[^"]*"|,/g;

const dates = /** @type {HTMLFormElement} */ (byId("dates"));
const [firstDay, lastDay] = dates.querySelectorAll("input");
const copied = /** @type {HTMLTextAreaElement} */ (byId("copied").querySelector("textarea"));
const child = /** @type {HTMLSelectElement} */ (byId("child"));

let file = { name: "", csv: "" };
/** @type {Player[]} */
let children = [];

/**
 * An hour of a day by this device's clock. A day on which the clocks change still ends at hour 24.
 * @param {string} day
 * @param {number} hour
 */
const timeOn = (day, hour) => new Date(new Date(`${day}T12:00`).setHours(hour));

function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/**
 * @param {string} first
 * @param {string} last
 */
function period(first, last) {
  const [from, to] = [first, last].map(
    (day) => day && timeOn(day, 12).toLocaleDateString(undefined, { dateStyle: "medium" }),
  );
  if (from && to) return from === to ? `on ${from}` : `from ${from} to ${to}`;
  return from ? `since ${from}` : to ? `up to ${to}` : "so far";
}

export async function loadReport() {
  clearReport();
  if (!dates.reportValidity()) return;
  const [first, last] = [firstDay.value, lastDay.value];
  if (first && last && first > last) throw new Problem("The first day is after the last day.");
  showBusy("Reading the results…");
  /** @type {Report} */
  const { players, csv, unreadable } = await post("report", {
    since: first ? timeOn(first, 0) : undefined,
    until: last ? timeOn(last, 24) : undefined,
  });
  file = { name: `${["parlor-report", ...new Set([first, last])].filter(Boolean).join("_")}.csv`, csv };
  const who = players.length ? count(players.length, "player") : "Nobody finished a game";
  byId("report-title").textContent = `${who} ${period(first, last)}`;
  if (unreadable)
    byId("left-out").textContent = `Left out: ${count(unreadable, "result")} that cannot be read.`;
  byId("players").replaceChildren(...players.map(tableRow));
  byId("report").hidden = !players.length;
  return `${who}.`;
}

function clearReport() {
  for (const id of ["report-title", "left-out", "players"]) byId(id).replaceChildren();
  byId("report").hidden = byId("copied").hidden = true;
}

/** @param {Player} player */
function tableRow({ name, games, wins, losses, draws, botGames, minutes }) {
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, element("bdi", { translate: "no" }, name)),
    ...[games, wins, losses, draws, botGames, Math.round(minutes)].map((n) => element("td", {}, String(n))),
  );
}

/** @param {string} day Blank for all days. */
function showDay(day) {
  firstDay.value = lastDay.value = day;
  return loadReport();
}

// A frame may forbid downloads, and does not tell the page.
async function download() {
  const href = URL.createObjectURL(new Blob([BYTE_ORDER_MARK, file.csv], { type: "text/csv" }));
  element("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `Look for ${file.name} in your downloads. If it is not there, press Copy.`;
}

// A frame may not use `navigator.clipboard` unless Topia allows it. It may copy what is selected.
async function copy() {
  // A spreadsheet splits what is pasted at tabs. The CSV has already made its names safe to paste.
  copied.value = file.csv.replace(QUOTED_OR_COMMA, (found) => (found === "," ? "\t" : found));
  byId("copied").hidden = false;
  copied.focus();
  copied.select();
  return document.execCommand?.("copy")
    ? "Copied. Paste it into a spreadsheet."
    : "The report is selected. Copy it with Ctrl+C or ⌘C, then paste it into a spreadsheet.";
}

async function startTerm() {
  const effects = [
    "The standings of every game in this world are emptied.",
    "The report and the children’s badges stay.",
    "This cannot be undone.",
  ];
  if (!(await ask({ title: "Start a new term?", effects, yes: "Yes, empty the standings" }))) return;
  return finish("Emptying the standings…", "A new term has begun.", () => post("reset-standings"));
}

export async function loadChildren() {
  showBusy("Reading the names…");
  children = /** @type {Report} */ (await post("report")).players;
  // The number of games tells two children of one name apart.
  const options = children.map(({ id, name, games }) =>
    element("option", { value: id, translate: "no" }, `${name} (${count(games, "game")})`),
  );
  child.replaceChildren(new Option(children.length ? "Choose…" : "Nobody has played yet", ""), ...options);
}

async function forget() {
  const chosen = children.find(({ id }) => id === child.value);
  if (!chosen) throw new Problem("Choose a child first.");
  const { id, name, games } = chosen;
  const effects = [
    `${name} is taken off this world’s boards, lines and standings.`,
    `Their name is removed from ${count(games, "game")}, and they leave the report.`,
    "Their badges are kept by Topia, and stay.",
    "This cannot be undone.",
  ];
  if (!(await ask({ title: `Forget ${name}?`, effects, yes: "Yes, forget", names: [name] }))) return;
  const done = await finish("Forgetting…", "The child is forgotten.", () => post("forget", { player: id }));
  child.querySelector(`[value="${CSS.escape(id)}"]`)?.remove();
  return done;
}

firstDay.value = lastDay.value = today();
dates.onkeydown = ({ key }) => key !== "Enter" || byId("show-dates").click();
offer(byId("show-dates"), loadReport);
offer(byId("show-today"), () => showDay(today()));
offer(byId("show-all"), () => showDay(""));
offer(byId("download"), download);
offer(byId("copy"), copy);
offer(byId("new-term"), startTerm);
offer(byId("forget"), forget);
