// The Admin tab's parts, of which one shows at a time. Each is read afresh when it is opened.

import { loadBoards } from "./admin-boards.js";
import { loadChildren, loadReport } from "./admin-records.js";
import { byId, offer, showPart, work } from "./admin-work.js";

/** @type {Record<string, (() => Promise<unknown>) | undefined>} */
const LOADERS = { boards: loadBoards, report: loadReport, forget: loadChildren };

let opened = "boards";

/** @param {string} part */
async function open(part) {
  opened = part;
  for (const button of buttons) button.ariaPressed = String(button.value === part);
  byId("admin-parts").hidden = false;
  showPart(part);
  await LOADERS[part]?.();
}

const buttons = [...byId("admin-parts").querySelectorAll("button")];
for (const button of buttons) offer(button, () => open(button.value));

export const start = () => work(() => open(opened));

// A form that is half filled in waits for whoever has looked at another tab.
byId("admin-tab").addEventListener("select", () => byId("admin-setup").hidden && start());
