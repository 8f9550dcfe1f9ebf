// The Admin tab's boards: their list, the form that sets one up, and adding, clearing and removing.

import { ask, byId, finish, offer, Problem, post, sentence, showBusy, showPart } from "./admin-work.js";
import { element } from "./board-kit.js";

/** @typedef {import("./openapi").BoardList} BoardList */
/** @typedef {import("./openapi").BoardRow} Board */
/** @typedef {import("./openapi").FormField} Field */
/** @typedef {Record<string, string>} Options */

const form = /** @type {HTMLFormElement} */ (byId("setup"));
/** @type {Options} What `classroom=on` turns on with it. */
const CLASSROOM_OPTIONS = JSON.parse(form.dataset.classroom ?? "");

/** @type {BoardList} */
let world;
/** The scene of the board that the form is for. */
let editing = "";

const ownBoard = () => world.boards.find((board) => board.isOwn);
/** @param {Board} board */
const nameOf = ({ scene }) => `Board ${world.boards.findIndex((each) => each.scene === scene) + 1}`;
/** @param {Board} board */
const seated = ({ players }) => players.filter((name) => name !== null);
/** @param {string} game */
const fieldsOf = (game) => world.form.games.find(({ id }) => id === game)?.options ?? [];

export async function loadBoards() {
  showBusy("Looking at the boards…");
  world = await post("boards");
  showBoards();
}

/**
 * A question is about a board as it is now, and children do not wait for the list.
 * @param {string} scene
 */
async function lookAgain(scene) {
  await loadBoards();
  const board = world.boards.find((each) => each.scene === scene);
  if (!board) throw new Problem("That board has been removed.");
  return board;
}

/**
 * @param {string} route
 * @param {object} body
 * @returns {Promise<import("./openapi").BoardProgress>}
 */
async function change(route, body) {
  const reply = await post(route, body);
  world.boards = reply.boards;
  showBoards();
  return reply;
}

function showBoards() {
  const [focused, own] = [document.activeElement?.id, ownBoard()];
  byId("boards").replaceChildren(...world.boards.map(card));
  if (focused && document.hasFocus()) document.getElementById(focused)?.focus({ preventScroll: true });
  const isFull = world.boards.length >= world.mostBoards;
  byId("add-board").ariaDisabled = String(isFull);
  byId("add-help").textContent = isFull
    ? `${world.mostBoards} boards is the most that can be added to a world.`
    : `A new board goes to the right of the last, and is set up like ${own ? nameOf(own) : "this one"}.`;
  const time = new Date().toLocaleTimeString(undefined, { timeStyle: "short" });
  byId("boards-time").textContent = `As of ${time}. Boards are numbered from left to right in the world.`;
}

/**
 * @param {Board} board
 * @param {number} index
 */
function card(board, index) {
  const [name, steps] = [nameOf(board), index - world.boards.findIndex((each) => each.isOwn)];
  const place = board.isOwn ? "This board" : `${Math.abs(steps)} to the ${steps > 0 ? "right" : "left"}`;
  /** @type {(label: string, task: (scene: string) => Promise<string | void>) => HTMLElement} */
  const button = (label, task) => {
    const attributes = {
      id: `${task.name}-${board.scene}`,
      class: "button",
      "aria-label": `${label} ${name}`,
    };
    return offer(element("button", attributes, label), () => task(board.scene));
  };
  return element(
    "li",
    { "data-own": board.isOwn },
    element("h2", {}, [name, board.gameName].filter(Boolean).join(" · "), " ", element("small", {}, place)),
    board.problem
      ? element("p", { class: "trouble" }, `Parlor cannot read it (${board.problem}).`)
      : state(board),
    element(
      "div",
      { class: "choices" },
      button("Set up", openForm),
      button("Clear", clear),
      !board.isOwn && button("Remove", remove),
    ),
  );
}

/** @param {Board} board */
function state(board) {
  const [players, minutes] = [seated(board), Math.floor(board.idleSeconds / 60)];
  const idle = minutes < 120 ? `${minutes} min` : minutes < 2880 ? `${Math.floor(minutes / 60)} h` : "days";
  const doing = board.isUnderWay ? "Playing" : players.length === 2 ? "Seated" : "Waiting";
  const who = players.length ? `${doing}: ${players.join(" and ")}` : "Nobody is seated";
  const chosen = [...fieldsOf(board.game), ...world.form.options].flatMap(({ key, label, choices }) => {
    const value = board.options[key];
    const isImplied = board.options.classroom === "on" && CLASSROOM_OPTIONS[key] === value;
    if (!value || value === choices[0]?.value || isImplied) return [];
    return `${label}: ${choices.find((choice) => choice.value === value)?.label ?? value}`;
  });
  return [
    sentence("p", minutes ? `${who} · idle for ${idle}` : who, players),
    board.line.length > 0 && sentence("p", `In line: ${board.line.join(", ")}`, board.line),
    board.isHalfDrawn &&
      element("p", { class: "trouble" }, "Half drawn. A click on it, or Clear, finishes it."),
    element("p", { class: "help" }, chosen.join(" · ")),
  ];
}

/**
 * What becomes of whoever sits at a board that is cleared.
 * @param {Board} board
 */
function upset(board) {
  const who = seated(board).join(" and ");
  if (board.isUnderWay) return [`${nameOf(board)}: the game of ${who} ends, with no result.`];
  return who ? [`${nameOf(board)}: ${who} must sit down again.`] : [];
}

async function add() {
  if (!world) await loadBoards();
  if (world.boards.length >= world.mostBoards) throw new Problem("Remove a board before you add another.");
  let scene = "";
  return finish("Adding a board…", `Board ${world.boards.length + 1} is added.`, async () => {
    const reply = await (scene
      ? change("clear", { scene })
      : change("add", { options: ownBoard()?.options }));
    scene = reply.scene ?? scene;
    return reply;
  });
}

/** @param {string} scene */
async function clear(scene) {
  const board = await lookAgain(scene);
  const [name, effects] = [nameOf(board), upset(board)];
  const asked = { title: `Clear ${name}?`, effects, yes: "Yes, clear it", names: seated(board) };
  if (effects.length && !(await ask(asked))) return;
  return finish(`Clearing ${name}…`, `${name} is clear.`, () => change("clear", { scene }));
}

async function clearAll() {
  await loadBoards();
  const [effects, names] = [world.boards.flatMap(upset), world.boards.flatMap(seated)];
  if (
    effects.length &&
    !(await ask({ title: "Clear every board?", effects, yes: "Yes, clear all", names }))
  ) {
    return;
  }
  /** @type {Board[]} */
  let undrawn = [];
  // To ask for all again would end the games that have begun meanwhile, so the rest is drawn board by board.
  return finish("Clearing the boards…", "The boards are cleared.", async () => {
    const reply = await change("clear", undrawn.length ? { scene: undrawn[0].scene } : { all: true });
    if (reply.remaining || undrawn.length) {
      undrawn = reply.boards.filter((board) => board.isHalfDrawn && !seated(board).length);
    }
    return { ...reply, remaining: undrawn.length };
  });
}

/** @param {string} scene */
async function remove(scene) {
  const board = await lookAgain(scene);
  const name = nameOf(board);
  const effects = [
    "The board and its buttons are taken out of the world. This cannot be undone.",
    ...upset(board),
    ...(board.line.length ? [`Its line of ${board.line.length} is sent away.`] : []),
    "The games that were finished on it stay in the report.",
  ];
  const title = `Remove ${[name, board.gameName].filter(Boolean).join(", ")}?`;
  if (!(await ask({ title, effects, yes: "Yes, remove it", names: seated(board) }))) return;
  return finish(`Removing ${name}…`, "The board is removed.", () => change("remove", { scene }));
}

/**
 * @param {Field} field
 * @param {Options} options
 */
function optionRow({ key, label, help, choices }, options) {
  const [id, value] = [`option-${key}`, options[key]];
  const attributes = { id, name: key, "aria-describedby": `${id}-help` };
  const offered = choices.map((each) => new Option(each.label, each.value, false, each.value === value));
  return element(
    "div",
    { class: "option" },
    element("label", { for: id }, label),
    choices.length
      ? element("select", attributes, ...offered)
      : element("input", { ...attributes, type: "number", min: 0, max: 999, value }),
    element("p", { id: `${id}-help`, class: "help" }, help),
  );
}

/**
 * @param {string} id
 * @param {Field[]} fields
 * @param {Options} options
 */
const showFields = (id, fields, options) =>
  byId(id).replaceChildren(...fields.map((field) => optionRow(field, options)));

const chosenOptions = () => /** @type {Options} */ (Object.fromEntries(new FormData(form)));

/** @param {string} scene */
async function openForm(scene) {
  const board = await lookAgain(scene);
  editing = scene;
  const choices = world.form.games.map(({ id, name }) => ({ value: id, label: name }));
  const help = "Changing it keeps the standings and the report.";
  showFields("game-field", [{ key: "game", label: "Game", help, choices }], board.options);
  showFields("game-options", fieldsOf(form.game.value), board.options);
  showFields("board-options", world.form.options, board.options);
  byId("setup-title").textContent = `Set up ${nameOf(board)}`;
  showPart("setup");
}

function closeForm() {
  showPart("boards");
  document.getElementById(`${openForm.name}-${editing}`)?.focus();
}

async function save() {
  if (!form.reportValidity()) return;
  const [options, board] = [chosenOptions(), await lookAgain(editing)];
  const name = nameOf(board);
  const title = `A game is under way on ${name}`;
  const asked = { title, effects: upset(board), yes: "End it and set up", names: seated(board) };
  if (board.isUnderWay && !(await ask(asked))) return;
  const done = await finish(`Drawing ${name}…`, `${name} is set up.`, () =>
    change("setup", { scene: editing, options }),
  );
  closeForm();
  return done;
}

form.onchange = ({ target }) => {
  if (target === form.game) showFields("game-options", fieldsOf(form.game.value), {});
  if (target !== form.classroom || form.classroom.value !== "on") return;
  for (const [key, value] of Object.entries(CLASSROOM_OPTIONS)) form[key].value = value;
};
form.onsubmit = (event) => event.preventDefault();
offer(byId("save-setup"), save);
offer(byId("cancel-setup"), async () => closeForm());
offer(byId("add-board"), add);
offer(byId("clear-all"), clearAll);
offer(byId("refresh-boards"), () => loadBoards().then(() => "The list is up to date."));
