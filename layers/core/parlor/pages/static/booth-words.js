// What the booth's pages say alike.

import { kept } from "./api.js";
import { write } from "./words.js";

/** This tab's last search: its `entry` in the queue, and the `page` that it was made on, which may name a game. */
export const lastSearch = kept("sessionStorage", "parlor.search");

export const subtitle = (node, english, japanese) => write(node, english, { japanese });

export function timings({ backend, creation, activation, lastTurnMs }) {
  const measured = [["created", creation], ["cold start", activation], ["last turn", lastTurnMs]];
  const figures = measured.filter(([, ms]) => ms !== null).map(([name, ms]) => `${name} ${Math.round(ms)} ms`);
  return `${backend === "local" ? "Local" : "Lambda"}: ${figures.join(" · ")}`;
}
