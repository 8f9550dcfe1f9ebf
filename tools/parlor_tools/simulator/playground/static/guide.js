// Works out what to do next from who holds the seats and whose turn it is.

export const ALL_BOARDS = "all";

export const rivalOf = (role) => (role === "player2" ? "player1" : "player2");

/** Returns a sentence, the assets to point at, and the role to offer in place of this one. */
export function advise({ assets, people, board, keys, progress }, role, deleting) {
  const find = (wanted) => people.find((person) => person.role === wanted);
  const nameOf = (wanted) => find(wanted).name;
  const me = nameOf(role);

  if (deleting) return { text: "Pick anything to delete. The next click on the board brings it back." };
  if (!find(role).is_here) return { text: `${me} has left the world. Choose “Come back”, or be someone else.` };
  if (board === ALL_BOARDS) return { text: `You are ${me}. Scroll sideways to walk along the boards.` };
  if (!progress || assets.every((asset) => keys.includes(asset.id))) {
    return { text: "Start here: click the green button to build the board.", beckoning: ["reset"] };
  }
  const { seats, turn, line } = progress;
  const free = ["player1", "player2"].filter((_, index) => !seats[index]);
  if (!seats.includes(role)) {
    if (role === "admin") return { text: `You are ${me}, an admin. Your menu has an Admin tab, and your reset rebuilds.` };
    if (line.includes(role)) return { text: `You are ${me}, number ${line.indexOf(role) + 1} in line.` };
    if (progress.is_classroom && (!free.length || line.length)) return { text: `You are ${me}. Click a seat to join the line.` };
    if (role === "onlooker") return { text: `You are ${me}, an onlooker. Try to butt in: only you see the refusal.` };
    if (!free.length) return { text: `You are ${me}. Both seats are taken.` };
    return { text: `You are ${me}. Click a piece beside the board to take a seat.`, beckoning: free };
  }
  if (free.length) return { text: `${me} has a seat, and needs an opponent.`, handover: rivalOf(role) };
  if (progress.is_over && line.length) return { text: "No rematch: the line plays next.", handover: find(line[0])?.role };
  if (progress.is_over && !progress.offers_rematch) return { text: "No rematch is left. Anyone may reset the board." };
  if (progress.is_over) return { text: "Click your seat for a rematch, or reset the board." };
  if (!progress.plays_on_canvas) {
    const rival = find(seats.find((holder) => holder !== role));
    return { text: "This game is played in the drawer, which the menu opens.", handover: rival?.role };
  }
  if (!turn || turn === role) return { text: `Your move, ${me}.` };
  if (turn === "bot") return { text: "Waiting for the bot." };
  if (!find(turn)?.is_here) return { text: "Your opponent has left. In time, the menu lets you claim the win." };
  const text = progress.has_begun ? `Waiting for ${nameOf(turn)}.` : `The game is on. Over to ${nameOf(turn)}.`;
  return { text, handover: turn };
}
