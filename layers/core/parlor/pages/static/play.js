// A person at a table, in a room or at the booth: their moves out, and every newer view in.

import { call, insist, kept, playerName, showProblem } from "./api.js";
import { ignoreSecondTaps } from "./buttons.js";
import { offerEndings } from "./endings.js";
import { follow } from "./live.js";
import { recall, remember, resultBehind } from "./my-games.js";
import { offerRules } from "./rules.js";
import { chime } from "./sound.js";
import { gameName, layTable, standing } from "./table.js";

const PENDING_AFTER_MS = 250;

export const table = document.querySelector(".table");
const dialogs = document.querySelectorAll("dialog");

/**
 * `path` answers with the view, `moveRequest(move, version)` gives a move's path and body, and `onView` is
 * called once each view is drawn. Returns `act(method, path, body)`, which sends until it is answered,
 * `command(route, body)`, which does so with the version on the screen, and `leave()`.
 */
export function sitDown({ path, moveRequest, onView }) {
  const { room } = table.dataset;
  const unsent = kept("localStorage", `parlor.move.${room}`);
  const toldBefore = kept("localStorage", "parlor.toldOfName");
  const show = layTable(table, play);
  const showEndings = offerEndings({ command, showNext, focusBoard, ask });
  let latest, drawn, drawing, sending, stopFollowing, told;
  let tasks = 0;
  ignoreSecondTaps(table.querySelector(".actions"));
  for (const dialog of dialogs) ignoreSecondTaps(dialog, document.body); // The board lies under it.
  addEventListener("stopped", stop);
  document.addEventListener("visibilitychange", () => drawn && !document.hidden && (rememberDrawn(), tellOfName(drawn)));

  function stop() {
    stopFollowing?.();
    for (const dialog of dialogs) dialog.close();
  }

  async function busyWith(task) {
    table.toggleAttribute("data-busy", ++tasks > 0);
    const result = await task;
    table.toggleAttribute("data-busy", --tasks > 0);
    return result;
  }

  /** The finished game stays on the screen, when the opponent begins another, until this player goes on. */
  function toShow(view) {
    const result = resultBehind(view);
    if (result) return { ...view, ...result, players: view.players, claimAt: null, dueAt: null, next: view };
    return { ...view, hasLostSeat: !view.seat && "isSeated" in recall(room) };
  }

  // A result that is drawn out of sight has not been seen.
  function rememberDrawn() {
    const { game, seat, left } = drawn.next ?? drawn;
    if (drawn.hasLostSeat) remember(room, { isSeated: false, isOver: true });
    if (!seat || left.includes(seat)) return;
    remember(room, { game, round: drawn.round, isOver: isOver(drawn.next ?? drawn) && !document.hidden, isSeated: true });
  }

  // Once for each name that is typed.
  function tellOfName({ nameReplaced, players, seat }) {
    const typed = [playerName.get(), players[seat - 1]?.name].join("\n");
    if (!nameReplaced || document.hidden || [told, toldBefore.get()].includes(typed)) return;
    toldBefore.set((told = typed));
    const { name } = players[seat - 1];
    const japanese = "subtitled" in table.dataset ? "名前を変更しました" : "";
    showProblem(`Parlor cannot show your name, so here you are ${name}.`, { names: [name], japanese });
  }

  async function showNext() {
    remember(room, { round: latest.round });
    await busyWith(draw(toShow(latest)));
    focusBoard();
  }

  async function draw(view) {
    await show(view);
    drawn = view;
    rememberDrawn();
    document.querySelector("title").translate = false; // It may hold a name, and has no markup.
    document.title = `${view.next ? "A new game has begun" : standing(view).english} · ${gameName(view)}`;
    offerRules(view.game);
    tellOfName(view);
    onView(view);
    showEndings(view);
  }

  async function receive({ ok, body }) {
    if (body.code === "match_not_found") {
      stop();
      table.hidden = true;
      document.getElementById("gone").hidden = false;
    }
    const view = ok ? body : body.view;
    if (!view) return;
    const first = !latest;
    if (first || view.version > latest.version) {
      if (view.canMove && latest?.canMove === false) chime();
      const at = (milliseconds) => (milliseconds === null ? null : Date.now() + milliseconds);
      latest = { ...view, claimAt: at(view.claimInMs), dueAt: at(view.timeLeftMs) };
      drawing = busyWith(draw(toShow(latest)));
    }
    if (first) begin(view);
    await drawing;
  }

  function begin(view) {
    stopFollowing = follow(room, { version: () => latest.version, look, awaited: () => sending });
    const request = unsent.get();
    if (request && view.seat) send(request); // The page was reloaded or closed with a move on its way.
  }

  async function look() {
    const answer = await call("GET", path);
    receive(answer);
    return answer.answered;
  }

  async function conclude(answer) {
    // These two refusals bring a view that says it all.
    const explained = ["stale_version", "match_full", "match_not_found"].includes(answer.body.code);
    if (!answer.ok && !explained) showProblem(answer.body.message);
    await receive(answer);
    return answer.ok;
  }

  function send(request) {
    unsent.set(request);
    sending = insist("POST", ...request);
    const slow = setTimeout(() => table.toggleAttribute("data-pending", true), PENDING_AFTER_MS);
    const answered = sending.then((answer) => {
      clearTimeout(slow);
      table.toggleAttribute("data-pending", false);
      sending = null;
      unsent.set(null);
      return conclude(answer);
    });
    return busyWith(answered);
  }

  // With the version on the screen, which the move was chosen in, though a newer one may be on its way there.
  async function play(move) {
    return !sending && Boolean(drawn) && send(moveRequest(move, drawn.version));
  }

  const act = (...request) => busyWith(insist(...request).then(conclude));

  async function command(route, body) {
    const { version, round } = drawn.next ?? drawn;
    if (route === "rematch" || route === "reset") remember(room, { round: round + 1, isOver: false }); // Whoever asks first.
    const isDone = await act("POST", `${path}/${route}`, { ...body, version });
    if (route === "rematch" && drawn.next) await showNext(); // The answer brought no newer view.
    if (isDone) return true;
    // A move that came meanwhile changes nobody's mind about giving up.
    const isOvertaken = drawn.version > version && drawn.round === round && drawn.status === "playing";
    return route === "resign" && isOvertaken && command(route);
  }

  async function leave() {
    stopFollowing();
    await busyWith(insist("POST", `${path}/leave`));
    remember(room, { isOver: true });
  }

  // The back button restores the page as it was left, and it has stopped listening.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  return { act, command, leave };
}

/** The booth's pages ask in both languages. */
export const ask = (english, japanese) => confirm("subtitled" in table.dataset ? `${english}\n${japanese}` : english);

export const isOver = (view) => view.status === "won" || view.status === "draw";

/** Keyboard focus would be lost with the button that is about to be hidden. */
export const focusBoard = () => table.querySelector(".board :is([tabindex='0'], button:enabled, input)")?.focus();
