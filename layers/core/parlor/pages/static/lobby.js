// The forms that start a room, in the lobby and on a game's own page.

import { call, playerName, showProblem } from "./api.js";
import { listOpenGames } from "./open-games.js";

const name = document.getElementById("name");
name.value ||= playerName.get() ?? "";
name.addEventListener("input", () => playerName.set(name.value.trim()));

function enable(enabled) {
  for (const button of document.querySelectorAll(".start button")) button.disabled = !enabled;
}

async function start(event) {
  event.preventDefault();
  const form = event.target;
  const pickers = [...form.querySelectorAll("[data-option]")];
  enable(false);
  const { ok, body } = await call("POST", "/api/rooms", {
    game: form.dataset.start,
    options: Object.fromEntries(pickers.map((picker) => [picker.dataset.option, picker.value])),
    name: name.value.trim() || undefined,
    bot: event.submitter?.value === "solo" ? form.querySelector("[data-level]").value : undefined,
  });
  if (ok) return location.assign(`/r/${body.code}`);
  enable(true);
  showProblem(body.message);
  (body.code === "bad_name" ? name : event.submitter)?.focus();
}

for (const form of document.querySelectorAll(".start")) form.addEventListener("submit", start);
addEventListener("pageshow", () => enable(true)); // The back button restores the page as it was left.
enable(true);

const openGames = document.getElementById("open-games");
if (openGames) listOpenGames(openGames);
