// Keeps one tab in step with the world. Who it is and what it looks at are in its URL.

import { byId, onChange } from "./dom.js";
import { drawDrawer } from "./drawer.js";
import { burst, clearToasts, toast } from "./effects.js";
import { ALL_BOARDS, advise, rivalOf } from "./guide.js";
import * as panel from "./panel.js";
import { drawPeople, locatePerson } from "./people.js";
import { get, post } from "./server.js";
import { Stage } from "./stage.js";

const POLL_MS = 200;

const query = new URLSearchParams(location.search);
let role = query.get("as") ?? "player1";
let board = query.get("board") ?? "";
let view;
let looking = Promise.resolve();
let actions = 0;

const stage = new Stage((asset) => act(() => (byId("deleting").checked ? remove(asset.id) : click(asset.id))));
const person = (wanted) => view.people.find((each) => each.role === wanted);
const advice = () => advise(view, role, byId("deleting").checked);

const drawStage = onChange((assets, mode) => stage.draw(assets, mode));
const drawPeopleOnChange = onChange((people, current) => drawPeople(people, current, become));
const drawDrawerOnChange = onChange(drawDrawer);
const drawAdvice = onChange((text, next) => {
  byId("advice").textContent = text;
  const offer = { hidden: !next, textContent: `Play as ${next?.name}`, onclick: () => become(next.role) };
  Object.assign(byId("handover"), offer);
});

function draw() {
  const { text, handover, beckoning = [] } = advice();
  drawAdvice(text, person(handover));
  const row = view.board === ALL_BOARDS ? view.boards.map(({ id }) => id) : [];
  drawStage(view.assets, { deleting: byId("deleting").checked, keys: view.keys, beckoning, row });
  document.querySelector("main").classList.toggle("dark", view.dark_floor);
  drawPeopleOnChange(view.people, role);
  drawDrawerOnChange(view.role === role ? view.drawer : null);
  panel.drawYou(person(role));
  panel.drawSecondTab(person(rivalOf(role)), view.board);
  panel.drawBoards(view.boards, view.board);
  panel.drawFaults(view.faults);
  panel.drawProfile(view.profile);
  panel.drawSent(view.activity, view.analytics, view.badges);
}

async function look() {
  const asked = { role, board };
  const known = view?.boards.length;
  view = await get("view", { ...asked, ...view?.seen });
  // A board that is added in the drawer stands out of sight of the first.
  if (view.boards.length > known && role === "admin" && view.drawer && !actions) show(ALL_BOARDS);
  if (!person(role)) role = view.role;
  draw();
  if (asked.board !== board) return;
  if (asked.role === role) view.toasts.forEach(toast);
  for (const particle of view.particles) {
    const followed = view.people.find((each) => each.id === particle.follows);
    burst(particle.name, followed ? locatePerson(followed) : stage.locate(particle));
  }
}

/** One look at a time, so that no toast is shown twice. */
function refresh() {
  return (looking = looking.then(look).catch((error) => drawAdvice(error.message)));
}

/** Runs something that the person asked for, and shows its outcome. */
async function act(action) {
  actions++;
  byId("stage").ariaBusy = true;
  await action().catch((error) => toast({ text: error.message }));
  await refresh();
  byId("stage").ariaBusy = --actions > 0;
}

async function click(asset) {
  const replies = await post("click", { role, asset });
  replies.forEach(panel.logReply);
  await refresh();
  if (replies.length && byId("both").checked && advice().handover) become(advice().handover);
}

function remove(asset) {
  byId("deleting").checked = false;
  return post("delete", { asset });
}

async function place(game, options) {
  const placed = await post("place", { game, options });
  show(placed.board);
  await click(placed.key);
}

function become(next) {
  role = next;
  clearToasts();
  remember();
  draw();
}

function show(next) {
  board = next;
  clearToasts();
  remember();
}

function remember() {
  history.replaceState(null, "", `?${new URLSearchParams({ as: role, board: board || view.board })}`);
}

panel.offerProfiles(await get("profiles"), (name) => act(() => post("profile", { name })));
await refresh();
byId("name").onchange = ({ target }) => act(() => post("rename", { role, name: target.value }));
for (const name of ["leave", "refresh", "close_drawer"]) byId(name).onclick = () => act(() => post(name, { role }));
for (const kind of ["visitor", "guest"]) {
  byId(`add-${kind}s`).onclick = () => act(() => post("add", { kind, count: byId("count").valueAsNumber }));
}
byId("boards").onchange = ({ target }) => act(async () => show(target.value));
byId("deleting").onchange = draw;
panel.offerFaults((faults) => act(() => post("faults", faults)));
panel.offerGames(await get("games"), (game, options) => act(() => place(game, options)));

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  await refresh();
}
