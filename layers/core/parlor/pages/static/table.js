// One match on the screen: its board, its two seats and how it stands. A player has one, and the wall many.

import { kept, showProblem } from "./api.js";
import { element, set, who } from "./board-kit.js";
import { namesIn, write } from "./words.js";

const catalogue = JSON.parse(document.getElementById("catalogue").textContent);
const boards = new Map();
const DOUBLE_TAP_MS = 600;
const DOUBLE_TAP_PX = 20;
const REACTION_MS = 300;

/** Returns `show(view)`, which draws views in the order given and resolves once this one is drawn. */
export function layTable(node, play = async () => false) {
  // Found before a board is mounted, since it may use the same class names.
  const selectors = [".box", ".title", ".variant", ".headline", ".status [lang=ja]", ".hint", "[role=log]"];
  const [box, title, variant, headline, subtitle, hintLine, log] = selectors.map((each) => node.querySelector(each));
  const seats = [...node.querySelectorAll(".seats li")];
  const guarded = dropDoubleTaps(box);
  let shown, update, isDrawing;
  let boardHint = "";
  let names = [];
  let drawing = Promise.resolve();

  for (const type of ["pointerdown", "keydown"]) box.addEventListener(type, () => tell({ problem: "" }));
  box.addEventListener("click", ({ target }) => tell({ problem: whyDisabled(target) }), true);

  /** Undefined unless the tap was on something that cannot be played. */
  function whyDisabled(target) {
    const disabled = target.closest("[aria-disabled=true]");
    if (!disabled || isDrawing || shown.status !== "playing") return;
    if (disabled.dataset.why) return disabled.dataset.why;
    if (!shown.canMove) return shown.seat ? "It is not your turn yet." : "You are watching this game.";
  }

  function showHint(problem) {
    if (hintLine) write(set(hintLine, { "data-problem": Boolean(problem) }), problem || boardHint, { names });
  }

  function announce(text) {
    if (log) write(log.appendChild(element("p")), text, { names });
    if (log?.children.length > 8) log.firstChild.remove();
  }

  function tell({ news, hint, problem, scores, turn }) {
    if (turn) showStanding({ ...shown, status: "playing", winner: null, turn, canMove: turn === shown.seat });
    if (news) announce(news);
    if (problem) announce(problem);
    if (problem === "") showProblem("");
    boardHint = hint ?? boardHint;
    if (hint !== undefined || problem !== undefined) showHint(problem);
    if (scores) seats.forEach((seat, index) => (seat.querySelector(".score").textContent = scores[index]));
  }

  async function setUp(view) {
    const game = catalogue[view.game];
    title.textContent = game.name;
    const { mount } = await loadBoard(game);
    const root = element("div", { class: "board" });
    node.dataset.game = view.game;
    box.replaceChildren(root);
    tell({ hint: "", scores: ["", ""] });
    const draft = kept("sessionStorage", `parlor.draft.${view.code}.${view.round}.${view.seat}.${view.game}.${Object.values(view.options)}`);
    const send = (move) => {
      draft.set(null);
      tell({ problem: "" });
      return guarded(play(move));
    };
    update = mount(root, send, (told) => root.isConnected && tell(told), draft);
  }

  function showStanding(view) {
    seats.forEach((seat, index) => {
      const number = index + 1;
      const moving = view.status === "playing" && (view.turn ?? number) === number;
      set(seat, { "data-moving": moving, "data-winner": view.winner === number, "data-empty": !view.players[index] });
      const name = view.players[index]?.name;
      set(seat.querySelector(".name"), { translate: name ? "no" : "yes" }).textContent = name ?? "Empty seat";
      seat.querySelector(".you").hidden = view.seat !== number;
    });
    const { mood, english, japanese } = standing(view);
    write(headline, english, { names });
    subtitle?.replaceChildren(japanese);
    set(node, { "data-mood": mood });
  }

  function showVariant(view) {
    const variants = Object.entries(catalogue[view.game].variants).map(([key, labels]) => labels[view.options[key]]);
    variant?.replaceChildren([series(view), ...variants, !view.seat && "You are watching"].filter(Boolean).join(" · "));
  }

  function conclude(view) {
    showStanding(view);
    const isVoid = "counts" in view ? !view.counts : view.previous && view.previous.round < view.round;
    if (view.ending) tell({ hint: whyOver(view) + (isVoid ? " This game does not count." : "") });
    announce(standing(view).english);
    if (view.reason) announce(view.reason);
    set(node, { "data-status": view.status, "data-ending": view.ending, "data-version": view.version });
  }

  async function draw(view) {
    const fresh = !shown || shown.round !== view.round || shown.seat !== view.seat;
    names = namesIn(view);
    showVariant(view);
    if (fresh) await setUp(view);
    if (fresh && shown && shown.round !== view.round) announce("A new game has begun.");
    const before = fresh ? null : shown;
    shown = view;
    isDrawing = true;
    showHint();
    try {
      await update(view, before);
    } finally {
      isDrawing = false;
      conclude(view);
    }
  }

  // A board that throws must not hold up the views behind it.
  return (view) => (drawing = drawing.then(() => draw(view)).catch(reportError));
}

/**
 * Returns `guarded(move)`, for the promise of each move. Until its outcome has been on the screen long enough
 * to be seen, the tap that made it cannot be repeated: a quick server would take that as a second move.
 */
function dropDoubleTaps(box) {
  let last = {};

  function onClick(event) {
    const { x, y, detail } = event;
    const button = event.target.closest("button");
    const isSame = (button && button === last.button) || (detail && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PX);
    if (isSame && performance.now() < last.until) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else last = { x, y, button };
  }

  box.addEventListener("click", onClick, true);
  box.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  return async function guarded(move) {
    const [tap, sentAt] = [last, performance.now()];
    tap.until = Infinity;
    tap.button?.toggleAttribute("data-sent", true);
    try {
      return await move;
    } finally {
      tap.button?.toggleAttribute("data-sent", false);
      tap.until = Math.max(sentAt + DOUBLE_TAP_MS, performance.now() + REACTION_MS);
    }
  };
}

export const gameName = (view) => catalogue[view.game].name;

/** The seat of someone else who has left, if any. */
export const leaver = (view) => view.left?.find((seat) => seat !== view.seat);

/** Wins in the order of the seats, once a game has finished. */
function series({ series: { wins, draws } }) {
  const drawn = draws ? `, ${draws} drawn` : "";
  return wins[0] + wins[1] + draws > 0 && `Series ${wins.join("–")}${drawn}`;
}

/** What the headline leaves unsaid about a finished game. */
function whyOver(view) {
  if (!view.seat || !leaver(view)) return view.reason ?? "";
  if (!isGiven(view)) return standing({ ...view, left: [] }).english;
  return `${who(view, leaver(view))} ${view.ending === "resigned" ? "resigned, and has left" : "has left"}.`;
}

const isGiven = ({ ending, winner, seat }) => winner === seat && ending !== "rules";

/** How a match stands for whoever has this view. `mood` is for the styles. */
export function standing(view) {
  const { status, seat, turn, winner } = view;
  const say = (mood, english, japanese) => ({ mood, english, japanese });
  // Everyone leaves in the end, so a spectator keeps the result.
  if (status === "playing" && view.left?.includes(seat)) return say("over", "You have left", "退出しました");
  if (leaver(view) && !isGiven(view) && (seat || status === "playing")) return say("over", `${who(view, leaver(view))} has left`, seat ? "相手が退出しました" : "退出");
  if (status === "waiting" && !seat && view.freeSeats?.length === 0) return say("calm", "The line is next", "");
  if (status === "waiting") return say("calm", seat ? "Waiting for your friend" : "A seat is free", "相手を待っています");
  if (status === "draw") return say("over", "It’s a draw", "引き分け");
  if (status === "won" && winner === seat) return say("won", "You win!", "あなたの勝ち！");
  if (status === "won") return say("over", `${who(view, winner)} wins`, seat ? "相手の勝ち" : "対局終了");
  if (view.canMove) return say("go", turn ? "Your turn" : "Your move", "あなたの番です");
  if (turn) return say("calm", `${who(view, turn)}’s turn`, seat ? "相手の番です" : "対局中");
  return seat ? say("calm", `Waiting for ${who(view, 3 - seat)}`, "相手を待っています") : say("calm", "Both to move", "対局中");
}

/** Start to fetch a game's board before it is needed. */
export const expectGame = (id) => id in catalogue && loadBoard(catalogue[id]);

function loadBoard(game) {
  if (!boards.has(game)) boards.set(game, loadModule(game));
  return boards.get(game);
}

// retry.js replaces an element that fails, so the one that loads says where the module is.
export async function loadModule({ modules: [src, ...imported], styles }) {
  const load = (tag, attributes) =>
    new Promise((resolve) => {
      document.head.appendChild(element(tag, attributes)).onload = ({ target }) => resolve(target);
    });
  const script = load("script", { type: "module", src });
  for (const href of imported) load("link", { rel: "modulepreload", href });
  await Promise.all(styles.map((href) => load("link", { rel: "stylesheet", href })));
  return import((await script).src);
}
