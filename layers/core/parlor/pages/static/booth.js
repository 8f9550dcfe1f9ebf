// The booth's queue: joining it, keeping one's place, and going to the match.

import { insist, kept, playerName, seen, showProblem } from "./api.js";
import { lastSearch, subtitle } from "./booth-words.js";
import { ignoreSecondTaps } from "./buttons.js";

const HEARTBEAT_MS = 1000;
const LOOK_AROUND_MS = 3000;
const OFFER_BOT_MS = 15_000;
const PROGRESS = {
  waiting: ["Looking for an opponent", "対戦相手を探しています"],
  spawning: ["Setting up your table", "対局を準備しています"],
  error: ["The table is not ready. Still trying", "準備に時間がかかっています"],
};
const [form, name, resume, waiting, progress, elapsed, bot, leave] = "enter name resume waiting progress elapsed bot leave"
  .split(" ")
  .map((id) => document.getElementById(id));
const choices = [...form.querySelectorAll("[name=game]")];
const lastGame = kept("localStorage", "parlor.game");

let heartbeat;
// Whether the place has been given up until the page is seen again.
let away = false;
let isLeaving = false;
let isGoingToMatch = false;
// One request at a time, so that a heartbeat cannot overtake a leaving.
let asking = Promise.resolve();

// What the visitor queued with lives in the page's history, so that it outlasts a reload.
const entry = () => history.state;
const setEntry = (value) => history.replaceState(value, "");

function ask(method, body) {
  asking = asking.then(async () => {
    clearTimeout(heartbeat);
    const answer = await insist(method, "/api/queue", body);
    if (method === "DELETE") isLeaving = false;
    if (isLeaving) return; // Though this answer may bring a pairing.
    if (away) return method === "POST" && giveUpPlace(); // It may have landed after the leaving.
    if (answer.ok) return show(answer.body);
    showProblem(answer.body.message);
    if (method === "POST") setEntry(null);
    beatSoon();
  });
  return asking;
}

function beatSoon() {
  heartbeat = setTimeout(() => seen().then(() => ask("GET")), waiting.hidden ? LOOK_AROUND_MS : HEARTBEAT_MS);
}

// `keepalive` outlives the page. Should it be lost, the silence of the heartbeat frees the place.
const giveUpPlace = () => fetch("/api/queue", { method: "DELETE", keepalive: true }).catch(() => {});

// Out of sight is walked away: nobody should be paired with a closed or forgotten tab.
function stepAway() {
  if (away || !(entry() || isLeaving)) return;
  away = true;
  clearTimeout(heartbeat);
  giveUpPlace();
}

function stepBack() {
  if (!away) return;
  away = false;
  ask("GET");
}

function show({ status, elapsedMs, matchId, othersWaiting = [] }) {
  const wasQueued = !waiting.hidden;
  if (status === "matched" && (wasQueued || entry())) {
    setEntry(null); // Going to the match is not walking away.
    isGoingToMatch = true;
    return location.assign(`/match/${matchId}`);
  }
  // The place is lost, or the opponent has left already, but this visitor is still here.
  if (status === "idle" && entry()) return void seen().then(() => ask("POST", entry()));
  const queued = status in PROGRESS;
  form.hidden = queued;
  waiting.hidden = !queued;
  resume.hidden = status !== "matched";
  if (matchId) resume.href = `/match/${matchId}`;
  if (queued) {
    subtitle(progress, ...PROGRESS[status]);
    const seconds = Math.floor(elapsedMs / 1000);
    elapsed.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const hasBot = choices.some((choice) => choice.value === entry()?.game && "bot" in choice.dataset);
    bot.hidden = !(status === "waiting" && elapsedMs >= OFFER_BOT_MS && hasBot);
  }
  for (const choice of choices) choice.parentNode.querySelector(".waiting").hidden = !othersWaiting.includes(choice.value);
  beatSoon();
  if (queued !== wasQueued) (queued ? progress : name).focus();
}

form.onsubmit = async (event) => {
  event.preventDefault();
  playerName.set(name.value.trim());
  await asking;
  if (entry()) return; // A double tap.
  if (!resume.hidden) {
    if (!confirm("You are still in a match. Leave it?\n対局中です。終了しますか？")) return;
    await ask("DELETE"); // Or the queue would answer with that match.
  }
  setEntry({ name: name.value, game: form.elements.game.value });
  lastGame.set(entry().game);
  lastSearch.set({ entry: entry(), page: location.pathname + location.search });
  ask("POST", entry());
};

bot.onclick = () => ask("POST", { ...entry(), bot: "easy" });

leave.onclick = () => {
  if (isGoingToMatch) window.stop(); // This page stays on the screen until the match's has come.
  isGoingToMatch = false;
  isLeaving = true;
  setEntry(null);
  ask("DELETE");
};

ignoreSecondTaps(document.querySelector("main"));
addEventListener("pagehide", stepAway);
document.addEventListener("visibilitychange", () => (document.hidden ? stepAway() : stepBack()));

// The back button restores the page as it was left: still in the queue.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
name.value ||= playerName.get() ?? "";
choices.find((choice) => choice.value === lastGame.get())?.click();
if (location.hash === "#again") {
  history.replaceState(lastSearch.get()?.entry ?? null, "", location.pathname + location.search);
  showProblem("Your opponent did not come. You are first in line. 相手が来なかったため、列の先頭に戻りました");
}
form.querySelector("button").disabled = false;
ask("GET");
