// What a room offers beside its game: the invitation, a name, freeing the seat, and another game.

import { call, playerName, showProblem } from "./api.js";
import { isSameGame } from "./endings.js";
import { recall, remember } from "./my-games.js";
import { namesIn, write } from "./words.js";

/** @typedef {import("./endings.js").View} View */

const UNNAMED_GUEST = "Player 2";
const TOO_LATE = "Too late to switch: this game has begun. Pick again when it ends.";

const [invite, openMenu, changeName, skipName, freeSeat, seatKept, another] = [
  "invite",
  "open-menu",
  "change-name",
  "skip-name",
  "free-seat",
  "seat-kept",
  "another",
].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
const [menu, games] = ["menu", "games"].map(
  (id) => /** @type {HTMLDialogElement} */ (document.getElementById(id)),
);
const newRoom = /** @type {HTMLButtonElement} */ (document.getElementById("new-room"));
const naming = /** @type {HTMLFormElement} */ (document.getElementById("naming"));
const name = /** @type {HTMLInputElement} */ (document.getElementById("name"));
const game = /** @type {HTMLSelectElement} */ (document.getElementById("next-game"));
const actions = /** @type {HTMLElement} */ (invite.parentElement);

/**
 * Returns the function to call with each view that is drawn.
 * @param {{ command: import("./endings.js").Command, rename: (name: string) => Promise<boolean> }} page
 */
export function offerMenu({ command, rename }) {
  /** @type {View} */
  let view;
  let isRenaming = false;

  function showNaming() {
    const isUnnamed = view.seat === 2 && view.players[1]?.name === UNNAMED_GUEST && view.status === "playing";
    isRenaming &&= view.seat > 0;
    naming.hidden = !(isRenaming || (isUnnamed && !recall(view.code).wantsNoName));
    naming.toggleAttribute("data-wanted", isRenaming);
  }

  function startNaming() {
    isRenaming = true;
    showNaming();
  }

  function stopNaming() {
    isRenaming = false;
    remember(view.code, { wantsNoName: true });
    showNaming();
    openMenu.focus();
  }

  openMenu.onclick = () => menu.showModal();
  name.oninput = startNaming;
  skipName.onclick = stopNaming;
  changeName.onclick = () => {
    menu.close();
    startNaming();
    name.value = view.players[view.seat - 1]?.name ?? "";
    name.focus();
    name.select();
  };
  naming.onsubmit = async (event) => {
    event.preventDefault();
    const before = playerName.get();
    playerName.set(name.value.trim()); // First, since the answer's view says whether this name is shown.
    if (!(await rename(name.value))) return playerName.set(before);
    stopNaming();
  };
  // If the guest has just moved, the menu stays open and says so.
  freeSeat.onclick = async () => ((await command("free-seat")) ? menu.close() : newRoom.focus());
  newRoom.onclick = async () => {
    newRoom.disabled = true;
    const { game, options, players } = view.next ?? view;
    const { ok, body } = await call("POST", "/api/rooms", { game, options, name: players[0]?.name });
    if (ok) return location.assign(`/r/${body.code}`);
    newRoom.disabled = false;
    menu.close();
    showProblem(body.message);
  };

  another.onclick = () => {
    const hasBot = view.players.some((player) => player?.bot);
    for (const option of game.options) option.disabled = hasBot && !("bot" in option.dataset);
    const latest = view.next ?? view;
    game.value = latest.game;
    for (const [key, picker] of showOptions()) picker.value = latest.options[key];
    games.showModal();
  };
  game.onchange = showOptions;
  games.onsubmit = async ({ submitter }) => {
    if (submitter?.id !== "start-next") return;
    const options = Object.fromEntries(showOptions().map(([key, picker]) => [key, picker.value]));
    const choice = { game: game.value, options };
    await command("rematch", choice);
    const latest = view.next ?? view;
    if (latest.ending) showProblem("That game did not start. Please try again.");
    else if (!isSameGame(latest, choice)) showProblem(TOO_LATE);
  };

  return (/** @type {View} */ drawn) => {
    view = drawn;
    const isInviting = view.status === "waiting" && view.seat > 0;
    const home = isInviting ? actions : menu;
    if (invite.parentElement !== home) home.prepend(invite);
    invite.hidden = false;
    openMenu.hidden = isInviting;
    changeName.hidden = !view.seat;
    freeSeat.hidden = !view.canFreeSeat;
    const guest = view.players[1];
    newRoom.hidden = !(view.seat === 1 && guest && !guest.bot && !view.canFreeSeat);
    const why = `${guest?.name} has made a move, so they keep their seat. To play someone else, make a new room.`;
    write(seatKept, newRoom.hidden ? "" : why, { names: namesIn(view) });
    if (another.hidden && games.open) {
      games.close();
      if (view.seat && !view.left.length) showProblem(TOO_LATE);
    }
    showNaming();
  };
}

/** @returns {[string, HTMLSelectElement][]} The chosen game's options, by key. */
function showOptions() {
  for (const group of games.querySelectorAll("div")) {
    if (group.dataset.optionsOf) group.hidden = group.dataset.optionsOf !== game.value;
  }
  const pickers = [...games.querySelectorAll("select")].filter((each) =>
    each.closest("[data-options-of]:not([hidden])"),
  );
  return pickers.map((picker) => [picker.dataset.option ?? "", picker]);
}
