// A board's drawer in a Topia world: sitting down, the line, the bot, giving up, the rematch and standing up.

import { showProblem } from "./api.js";
import { showLine } from "./drawer-line.js";
import { byId, showPanels } from "./drawer-panels.js";
import { transport } from "./drawer-transport.js";
import { offerEndings } from "./endings.js";
import { focusBoard, isOver, playAtTable } from "./player.js";
import { selectTab } from "./tabs.js";

/** @typedef {import("./endings.js").View & import("./openapi").DrawerView} View */

const seatButtons = [byId("sit-1"), byId("sit-2")];
const [join, bot, again, stand, mute] = ["join", "bot", "again", "stand", "mute"].map(byId);
const question = /** @type {HTMLDialogElement} */ (byId("give-up"));

/** @type {View | undefined} */
let shown;
/** @type {HTMLElement | undefined} The button whose command is on its way. */
let pressed;

const { session, command } = playAtTable(transport, { onView: (view) => show(/** @type {View} */ (view)) });
const showEndings = offerEndings({
  command,
  confirmResign,
  onLate: () => selectTab(byId("play-tab")),
});

/** @param {View} view */
function show(view) {
  const isPlaying = view.status === "playing";
  for (const [index, button] of seatButtons.entries())
    button.hidden = !view.freeSeats.some((seat) => seat === index + 1);
  bot.hidden = !(view.seat && view.status === "waiting" && view.bot && !view.line.length);
  again.hidden = !(view.seat && isOver(view) && view.canRematch);
  stand.hidden = !view.seat || isPlaying;
  mute.hidden = !view.seat || !isPlaying;
  byId("is-loss").hidden = !view.counts;
  byId("is-no-loss").hidden = view.counts;
  if (!isPlaying || view.round !== shown?.round) question.close();
  if (shown && view.round > shown.round && !pressed) showProblem(whatHappened(shown, view));
  shown = view;
  showEndings(view);
  showLine(view);
  showPanels(view);
}

/**
 * Why the position has gone, when it was not at this drawer's asking.
 * @param {View} before
 * @param {View} view
 */
function whatHappened(before, view) {
  if (view.status !== "waiting") return "A new game has begun.";
  if (!view.seat) return before.seat ? "The board was cleared. Sit down to play again." : "";
  return "The other seat is free again.";
}

/** Asking for a seat that cannot be had is what puts a child in line, so a refusal is the usual answer. */
async function joinLine() {
  const isSeated = await session.send("POST", "sit", {
    seat: shown?.players[0] && !shown.players[1] ? 2 : 1,
  });
  const isInLine = shown?.line.some(({ isYou }) => isYou);
  if (isInLine) showProblem("");
  else if (!isSeated && !byId("problem").textContent) showProblem("The line is full. Try another board.");
  return isSeated;
}

/** @returns {Promise<boolean>} */
function confirmResign() {
  question.returnValue = "";
  question.showModal();
  return new Promise((resolve) => {
    question.onclose = () => resolve(question.returnValue === "yes");
  });
}

/**
 * @param {HTMLElement} button
 * @param {() => Promise<boolean>} send
 */
function offer(button, send) {
  button.onclick = async () => {
    if (pressed) return;
    pressed = button;
    button.ariaBusy = "true";
    await send();
    button.ariaBusy = null;
    pressed = undefined;
    // Keyboard focus would be lost with the button. On another button, a second press would act too.
    if (!button.hidden || !document.hasFocus()) return;
    if (shown?.status === "playing") focusBoard();
    else byId("status").focus();
  };
}

for (const [index, button] of seatButtons.entries()) {
  offer(button, () => session.send("POST", "sit", { seat: index + 1 }));
  // A free seat in the world is clicked to sit in it, so its likeness here is too.
  document
    .querySelectorAll(".seats li")
    [index].addEventListener("click", () => button.hidden || button.click());
}
offer(join, joinLine);
offer(bot, () => session.send("POST", "sit", { bot: true }));
offer(again, () => command("rematch"));
offer(stand, () => command("stand"));

session.send("POST", "open");
