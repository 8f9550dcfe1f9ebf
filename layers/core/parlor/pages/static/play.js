// A person at a table, in a room or at the booth: their moves out, and every newer view in.

import { call, insist, kept, playerName, showProblem } from "./api.js";
import { offerEndings } from "./endings.js";
import { recall, remember, resultBehind } from "./my-games.js";
import { focusBoard, isOver, openSocket, playAtTable, table } from "./player.js";
import { offerRules } from "./rules.js";
import { gameName, standing } from "./table.js";

/**
 * `path` answers with the view, `moveRequest(move, version)` gives a move's path and body, and `onView` is
 * called once each view is drawn. Returns `act(method, path, body)`, which sends until it is answered,
 * `command(route, body)`, which does so with the version on the screen, and `leave()`.
 */
export function sitDown({ path, moveRequest, onView }) {
  const { room } = table.dataset;
  const unsent = kept("localStorage", `parlor.move.${room}`);
  const toldBefore = kept("localStorage", "parlor.toldOfName");
  const transport = { call, viewPath: path, moveRequest, connect: () => openSocket({ room }), unsent };
  const player = playAtTable(transport, { toShow, onView: onDrawn, onRefusal });
  const showEndings = offerEndings({ command, showNext, confirmResign: () => ask("Give up this game?", "投了しますか？") });
  let drawn, told;
  document.addEventListener("visibilitychange", () => drawn && !document.hidden && (rememberDrawn(), tellOfName(drawn)));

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
    remember(room, { round: player.latest().round });
    await player.redraw();
    focusBoard();
  }

  function onDrawn(view) {
    drawn = view;
    rememberDrawn();
    document.querySelector("title").translate = false; // It may hold a name, and has no markup.
    document.title = `${view.next ? "A new game has begun" : standing(view).english} · ${gameName(view)}`;
    offerRules(view.game);
    tellOfName(view);
    onView(view);
    showEndings(view);
  }

  function onRefusal(code) {
    if (code !== "match_not_found") return;
    player.stop();
    table.hidden = true;
    document.getElementById("gone").hidden = false;
  }

  async function command(route, body) {
    const { round } = drawn.next ?? drawn;
    if (route === "rematch" || route === "reset") remember(room, { round: round + 1, isOver: false }); // Whoever asks first.
    const isDone = await player.command(`${path}/${route}`, body);
    if (route === "rematch" && drawn.next) await showNext(); // The answer brought no newer view.
    return isDone;
  }

  async function leave() {
    player.session.stop();
    await player.session.busyWith(insist("POST", `${path}/leave`));
    remember(room, { isOver: true });
  }

  return { act: (...request) => player.session.send(...request), command, leave };
}

/** The booth's pages ask in both languages. */
export const ask = (english, japanese) => confirm("subtitled" in table.dataset ? `${english}\n${japanese}` : english);
