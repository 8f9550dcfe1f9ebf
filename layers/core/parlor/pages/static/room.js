// A room: the invitation, taking the seat, the rematch, and leaving.

import { playerName, seen, showProblem } from "./api.js";
import { recall } from "./my-games.js";
import { ask, sitDown } from "./play.js";
import { focusBoard, isOver, table } from "./player.js";
import { offerMenu } from "./room-menu.js";
import { expectGame, leaver } from "./table.js";

const path = `/api/rooms/${table.dataset.room}`;
const [link, copy, share, sit, again, another, leave, own, mute] = "link copy share sit again another leave own mute"
  .split(" ")
  .map((id) => document.getElementById(id));

let mustAsk = false;
let hasLeft = false;

const { act, command, leave: leaveRoom } = sitDown({
  path,
  moveRequest: (move, version) => [`${path}/moves`, { move, version }],
  onView(view) {
    sit.hidden = !(view.status === "waiting" && !view.seat);
    again.hidden = !(isOver(view) && view.seat && !view.next && !leaver(view));
    another.hidden = !(((view.next ?? view).canChangeGame || !again.hidden) && view.seat && !leaver(view));
    leave.hidden = !view.seat;
    own.hidden = Boolean(view.seat) || view.status === "waiting";
    mute.hidden = !view.seat || view.status !== "playing";
    mustAsk = (view.next ?? view).status === "playing" && !leaver(view) && !view.players[1].bot;
    hasLeft = view.left.includes(view.seat);
    showMenu(view);
  },
});
const showMenu = offerMenu({ command, rename: (name) => act("POST", `${path}/name`, { name }) });

async function join() {
  const name = playerName.get();
  if (await act("POST", `${path}/join`, { name })) return;
  // A remembered name that is refused must not keep anyone from their seat.
  if (name && !table.dataset.status) await act("POST", `${path}/join`, {});
}

async function copyLink() {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
  } catch {
    // There is no clipboard API over plain HTTP.
    if (!document.execCommand("copy")) return showProblem("The link is selected: copy it from there.");
  }
  copy.textContent = "Copied!";
  setTimeout(() => (copy.textContent = "Copy link"), 2000);
}

share.hidden = !navigator.share;
share.onclick = () => navigator.share({ title: "Play with me", url: link.value }).catch(() => {}); // Cancelled.
copy.onclick = copyLink;
link.onfocus = () => link.select();
sit.onclick = join;
again.onclick = async () => (await command("rematch")) && focusBoard();
leave.onclick = async () => {
  if (mustAsk && !ask("Leave this game? Your opponent may then claim the win.")) return;
  await leaveRoom();
  location.assign("/");
};

// The page has preloaded this. Should it fail, the board is fetched when the first view comes.
fetch(path)
  .then((answer) => answer.json())
  .then(({ game }) => expectGame(game), () => {});

// The seat of someone who has sat here may have been freed since, and then they must ask for it.
if ("watching" in table.dataset || "isSeated" in recall(table.dataset.room)) act("GET", path).then(() => hasLeft && seen().then(join));
else seen().then(join); // A page that is loaded out of sight, as a preview's is, takes no seat.
