// The wall: the booth's live matches and its latest results, as large as the screen allows.

import { call, seen } from "./api.js";
import { range, set } from "./board-kit.js";
import { subtitle, timings } from "./booth-words.js";
import { sleep } from "./session.js";
import { layTable } from "./table.js";

const POLL_MS = 1000;
const STALE_MS = 5000;
const TURN_MS = 10_000;
const PLACES = 6;
const TABLE_SHAPE = 0.8;
const floor = document.getElementById("tables");
const tables = new Map();
const openedAt = Date.now();
let updatedAt = openedAt;

const isLive = (view) => view.status === "playing" && !view.left.length && view.lastTurnMs !== null;

/** Live matches keep their places while they leave one free, and the rest take turns. */
function choose(showing) {
  if (showing.length <= PLACES) return showing;
  const live = showing.filter(isLive);
  const staying = live.length < PLACES ? live : [];
  const rest = showing.filter((view) => !staying.includes(view));
  const free = PLACES - staying.length;
  const start = (Math.floor((Date.now() - openedAt) / TURN_MS) % Math.ceil(rest.length / free)) * free;
  return [...staying, ...rest.slice(Math.min(start, rest.length - free)).slice(0, free)];
}

function show({ total, backend, showing }) {
  const matches = choose(showing);
  document.getElementById("total").textContent = total;
  document.getElementById("empty").hidden = matches.length > 0;
  const where = backend === "local" ? ["Timings are local, not from AWS", "ローカル環境での計測値"] : ["Running on AWS Lambda", "AWS Lambda で稼働中"];
  subtitle(document.getElementById("backend"), ...where);

  for (const [id, { node }] of tables) {
    if (matches.some((view) => view.matchId === id)) continue;
    node.remove();
    tables.delete(id);
  }
  matches.forEach((view, order) => {
    const table = tables.get(view.matchId) ?? addTable(view.matchId);
    table.node.style.order = order; // Moving the node would replay its animations.
    if (view.version <= table.version) return;
    table.version = view.version;
    table.node.querySelector(".timings").textContent = timings(view);
    table.show(isLive(view) ? view : { ...view, ...view.previous }); // A result stays until the next game's first move.
  });
  arrange();
}

function addTable(id) {
  const node = document.getElementById("table").content.firstElementChild.cloneNode(true);
  floor.append(node);
  tables.set(id, { node, show: layTable(node), version: 0 });
  return tables.get(id);
}

/** Choose the number of columns that makes the tables largest. */
function arrange() {
  const count = Math.max(tables.size, 1);
  const size = (columns) =>
    Math.min(floor.clientWidth / columns, (TABLE_SHAPE * floor.clientHeight) / Math.ceil(count / columns));
  const [columns] = range(count).map((index) => index + 1).sort((a, b) => size(b) - size(a));
  set(floor, { style: { "--across": columns, "--down": Math.ceil(count / columns) } });
}

// A TV must not doze. The lock is let go whenever the page is hidden, and may be refused.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
addEventListener("resize", arrange);
stayAwake();

// By the clock, since a request that hangs says nothing for a long while.
function showStaleness() {
  document.getElementById("stale").hidden = document.hidden || Date.now() - updatedAt < STALE_MS;
}

setInterval(showStaleness, POLL_MS);

async function watch() {
  for (; ; await sleep(POLL_MS)) {
    await seen();
    const { ok, body } = await call("GET", "/api/wall");
    if (!ok) continue;
    updatedAt = Date.now();
    show(body);
    showStaleness();
  }
}

watch();
