// A booth match: its timings, starting over, and going back to the queue.

import { insist, seen, showProblem } from "./api.js";
import { lastSearch, subtitle, timings } from "./booth-words.js";
import { forget } from "./my-games.js";
import { ask, sitDown } from "./play.js";
import { focusBoard, isOver, table } from "./player.js";
import { sleep } from "./session.js";
import { leaver } from "./table.js";

const ARRIVAL_CHECK_MS = 2000;
const ARRIVAL_CHECKS = 9; // They outlast the 15 seconds that the server gives the opponent.

const path = `/api/match/${table.dataset.room}`;
const [again, leave, mute] = ["again", "leave", "mute"].map((id) => document.getElementById(id));
const booth = lastSearch.get()?.page ?? "/booth";
let shown;
let over = false;
let alone = false;

const { act, command, leave: leaveMatch } = sitDown({
  path,
  moveRequest: (move, version) => [`${path}/place`, { ...move, version }],
  onView(view) {
    shown = view;
    over = isOver(view);
    alone = Boolean(leaver(view)) || view.left.includes(view.seat);
    leave.hidden = !view.seat;
    again.hidden = !view.seat || alone || Boolean(view.next);
    mute.hidden = !view.seat || over || alone;
    again.classList.toggle("primary", over);
    leave.classList.toggle("primary", alone);
    subtitle(again, ...(over ? ["Rematch", "もう一局"] : ["Start over", "最初から"]));
    table.querySelector(".timings").textContent = timings(view);
  },
});

again.onclick = async () => {
  const question = ["Start over? Once you have both moved, this counts as a loss.", "最初からやり直しますか？二人とも打った後は負けになります。"];
  if (!over && !ask(...question)) return;
  const { version, round } = shown;
  if (await command("reset")) focusBoard();
  else if (shown.version > version && shown.round === round) showProblem("Your opponent has just moved. 相手が打ちました");
};

leave.onclick = async () => {
  if (!isOver(shown.next ?? shown) && !alone && !ask("Leave this match?", "この対局を終了しますか？")) return;
  await leaveMatch();
  location.assign(booth);
};

/** If the opponent never comes, asking the queue puts this player back in it. */
async function awaitOpponent() {
  for (let check = 0; check < ARRIVAL_CHECKS; check++) {
    await sleep(ARRIVAL_CHECK_MS);
    await seen();
    const { seat, round, lastTurnMs, left } = shown ?? {};
    if (!seat || round || lastTurnMs !== null || over || left.includes(seat)) return;
    const { ok, body } = await insist("GET", "/api/queue");
    if (!ok || body.status === "idle" || body.matchId === shown.matchId) continue;
    forget(shown.matchId);
    return location.replace(`${booth}#again`);
  }
}

act("GET", path).then(awaitOpponent);
