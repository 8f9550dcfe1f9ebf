// The drawer's "How to play", "Standings" and "Admin", which are fetched only when they are looked at.

import { showProblem } from "./api.js";
import { element } from "./board-kit.js";
import { read, visitor } from "./drawer-transport.js";
import { untilAnswered } from "./session.js";
import { gameName, loadModule } from "./table.js";
import { isSelected, selectTab } from "./tabs.js";

/** @typedef {import("./openapi").DrawerView} DrawerView */
/** @typedef {import("./openapi").Standings} Standings */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Returns the function to call with each view.
 * @template Reply
 * @param {string} name
 * @param {object} panel
 * @param {(view: DrawerView) => string} panel.path
 * @param {(view: DrawerView) => string} panel.subject When this changes, an open panel is fetched again.
 * @param {(reply: Reply) => void} panel.fill
 */
function offerPanel(name, { path, subject, fill }) {
  const [tab, panel] = [byId(`${name}-tab`), byId(name)];
  /** @type {DrawerView | undefined} */
  let view;
  let loads = 0;

  async function load() {
    if (!view || !isSelected(tab)) return;
    const [wanted, number] = [path(view), ++loads];
    const answer = await untilAnswered(() => read(wanted));
    if (number !== loads) return;
    if (!answer.ok) return showProblem(answer.body.message);
    fill(answer.body);
    panel.ariaBusy = "false";
  }

  tab.addEventListener("select", load);
  return (/** @type {DrawerView} */ next) => {
    const isChanged = !view || subject(view) !== subject(next);
    view = next;
    if (!isChanged) return;
    panel.ariaBusy = "true";
    load();
  };
}

/** @param {DrawerView} view */
const rulesPath = ({ game, options }) =>
  `rules?${new URLSearchParams({ ...options, game, first_seat: "1" })}`;

const showRules = offerPanel("help", {
  path: rulesPath,
  subject: rulesPath,
  /** @param {Record<"rules" | "options" | "clicks", string[]>} lists */
  fill(lists) {
    for (const [name, lines] of Object.entries(lists)) {
      byId(`help-${name}`).replaceChildren(...lines.map((line) => element("li", {}, line)));
    }
  },
});

const showStandings = offerPanel("standings", {
  path: () => "standings",
  subject: (view) => [view.game, view.round, view.ending, view.showsStandings, view.grantsBadges].join(),
  /** @param {Standings} standings */
  fill({ rows, you, badges }) {
    const listed = you && !rows.some((row) => row.isYou) ? [...rows, you] : rows;
    byId("leaders").replaceChildren(...listed.map(tableRow));
    byId("no-leaders").hidden = rows.length > 0;
    byId("badges").replaceChildren(
      ...badges.flatMap(({ name, earnedBy }) => [element("dt", {}, name), element("dd", {}, earnedBy)]),
    );
  },
});

/** @param {Standings["rows"][number]} row */
function tableRow({ place, name, wins, losses, draws, isYou }) {
  const player = [element("bdi", { translate: "no" }, name), isYou ? " (you)" : ""];
  return element(
    "tr",
    { "data-you": isYou },
    element("td", {}, String(place ?? "–")),
    element("th", { scope: "row" }, ...player),
    ...[wins, losses, draws].map((count) => element("td", {}, String(count))),
  );
}

async function loadAdmin() {
  const { script, style } = byId("admin").dataset;
  const { start } = await loadModule({ modules: [script], styles: [style] });
  byId("admin").ariaBusy = "false";
  start();
}

byId("admin-tab").addEventListener("select", loadAdmin, { once: true });

/** @param {string} selector */
const all = (selector) => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));

/** @param {DrawerView} view */
export function showPanels(view) {
  /** @type {Record<string, unknown>} */
  const facts = { ...view, ...visitor };
  const holds = (anyOf = "") => anyOf.split(" ").some((fact) => facts[fact]);
  for (const node of all("[data-if]")) node.hidden = !holds(node.dataset.if);
  for (const node of all("[data-unless]")) node.hidden = holds(node.dataset.unless);
  for (const node of all(".game-name")) node.textContent = gameName(view);
  if ([...all("[role=tab][hidden]")].some(isSelected)) selectTab(byId("play-tab"));
  showRules(view);
  showStandings(view);
}
