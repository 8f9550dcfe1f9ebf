// A classroom board's line in the Play tab: who waits, this visitor's place, and the seat that is kept for them.

import { element } from "./board-kit.js";
import { byId } from "./drawer-panels.js";
import { isOver } from "./player.js";
import { chime } from "./sound.js";
import { selectTab } from "./tabs.js";
import { write } from "./words.js";

/** @typedef {import("./endings.js").View & import("./openapi").DrawerView} View */

const [news, countdown, join] = ["line-news", "kept-for", "join"].map(byId);

/** @type {View | undefined} */
let shown;
let shownAt = 0;

/** @param {View["line"][number]} waiter Returns null unless they are called. */
const secondsKept = ({ keptMs }) =>
  keptMs === null ? null : Math.max(Math.ceil((shownAt + keptMs - Date.now()) / 1000), 0);

/** @param {View | undefined} view */
const isCalled = (view) => view?.line.some(({ isYou, keptMs }) => isYou && keptMs !== null);

/** @param {View} view */
export function showLine(view) {
  const isNewCall = isCalled(view) && !isCalled(shown);
  [shown, shownAt] = [view, Date.now()];
  const people = view.line.map(({ name, isYou }) =>
    element("li", { "data-you": isYou }, element("bdi", { translate: "no" }, name), isYou && " (you)"),
  );
  byId("waiting").replaceChildren(...people);
  byId("line").toggleAttribute("data-called", Boolean(isCalled(view)));
  render();
  if (!isNewCall) return;
  chime();
  selectTab(byId("play-tab"));
}

function render() {
  if (!shown) return;
  const you = shown.line.find(({ isYou }) => isYou);
  const seconds = you && secondsKept(you);
  // The line moves up only when somebody asks for a seat.
  const isStuck = Boolean(you) && shown.line.some((each) => secondsKept(each) === 0);
  join.hidden = Boolean(!shown.isClassroom || shown.seat || shown.freeSeats.length || (you && !isStuck));
  write(join, you ? "Move up the line" : "Join the line");
  write(news, describe(shown, isStuck));
  write(countdown, seconds ? `${seconds} s` : "");
}

/**
 * @param {View} view
 * @param {boolean} isStuck
 */
function describe(view, isStuck) {
  const place = view.line.findIndex(({ isYou }) => isYou) + 1;
  if (isCalled(view)) {
    const isLate = !secondsKept(view.line[place - 1]);
    return isLate ? "Quick! Sit down before someone else does." : "A seat is kept for you. Sit down now!";
  }
  if (place) return `You are number ${place} in line.${isStuck ? " Someone has not come." : ""}`;
  if (!view.line.length) return "Nobody is in line.";
  if (!view.seat) return "In line for this board:";
  if (isOver(view)) return "No rematch, because others are waiting:";
  return view.status === "waiting"
    ? "The other seat is kept for the first in line:"
    : "Waiting to play next:";
}

setInterval(render, 1000);
