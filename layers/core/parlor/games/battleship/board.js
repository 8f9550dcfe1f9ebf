import { element, forgiveSlips, nameTag, pause, set, who } from "../board-kit.js";
import { layDock } from "./dock.js";
import { cellAt, cellName, covers, hull, laySea, shipName } from "./sea.js";

const ENTER_AGAIN = "Press Enter again to fire.";

export function mount(root, play, tell, draft) {
  let dock, battle;

  return async function update(view, before) {
    const { placed } = view.state;
    const isPlacing = view.seat && !view.winner && !placed[view.seat - 1];
    const scene = isPlacing ? (dock ??= layDock(view.state, play, tell, draft)) : (battle ??= layBattle(view, play, tell));
    if (!scene.node.isConnected) {
      const hadFocus = root.contains(document.activeElement);
      set(root, { "data-watching": !view.seat }).replaceChildren(scene.node);
      if (hadFocus) root.querySelector("[tabindex='0']").focus({ preventScroll: true });
    }
    for (const [index, isReady] of placed.entries()) {
      if (isReady && before && !before.state.placed[index]) tell({ news: `${who(view, index + 1)} placed a fleet.` });
    }
    await scene.update(view, before);
  };
}

/** Both seas. A player's target comes first, and is the larger. */
function layBattle({ seat, state: { size, lengths } }, play, tell) {
  // A square is smaller than a fingertip, so on a touch screen a tap only aims.
  const aimsFirst = matchMedia("(any-pointer: coarse)").matches;
  let aim, target;
  const sides = (seat === 1 ? [2, 1] : [1, 2]).map((owner) => {
    const label = !seat ? `Player ${owner}'s waters` : owner === seat ? "Your waters" : "Your opponent's waters";
    const sea = laySea({ size, label, press: aimsFirst ? takeAim : play, drag: aimsFirst && seat && owner !== seat && drag });
    return { owner, sea, roster: layRoster(owner, lengths) };
  });
  const fire = element("button", { type: "button", class: "button primary fire", onclick: () => aim && play(aim) });
  const rosters = element("div", { class: "rosters" }, sides.map(({ roster }) => roster.node), seat && aimsFirst ? forgiveSlips(fire) : null);
  const seas = sides.map(({ owner, sea }) => set(sea.node, { "data-seat": owner }));
  if (aimsFirst) set(seas[0], { onkeydown: fireOnSecondEnter });

  function fireOnSecondEnter(event) {
    if (event.key !== "Enter" || event.repeat || event.target.matches("[aria-disabled=true]")) return;
    if (!event.target.matches("[data-aimed]")) return tell({ hint: ENTER_AGAIN, news: ENTER_AGAIN });
    event.preventDefault();
    fire.click();
  }

  function takeAim(cell) {
    aim = cell;
    sides[0].sea.show({ ...target, aim });
    fire.replaceChildren("Fire ", element("small", {}, aim && ["at ", element("span", { translate: "no" }, cellName(aim))]));
    set(fire, { "aria-disabled": !aim, "data-why": target.open && "Tap a square to aim first." });
  }

  function drag() {
    const isFree = (cell) => [cell.row, cell.column].every((at) => at >= 0 && at < size) && !target.shots.some((shot) => cellName(shot) === cellName(cell));
    return target.open && { move: (place) => target.open && isFree(cellAt(place)) && takeAim(cellAt(place)), end() {} };
  }

  async function update(view, before) {
    const { ships, shots } = view.state;
    const unseen = before ? shots.slice(before.state.shots.length) : [];
    for (const { owner, sea, roster } of sides) {
      const incoming = shots.filter((shot) => shot.seat !== owner);
      const fleet = ships[owner - 1].map((ship) => ({ ...ship, key: cellName(ship), look: ship.sunk && "sunk" }));
      const open = view.canMove && owner !== seat;
      // A reply lands a moment after the shot. The styles do the waiting, so a quick player can fire on.
      const isReply = unseen.length > 1 && unseen.at(-1).seat !== owner;
      for (const { node } of [sea, roster]) set(node, { style: { "--wait": isReply ? "0.5s" : "0s" } });
      set(sea.node, { "data-live": Boolean(before), "data-open": open });
      const why = !seat ? "You are watching this game." : owner === seat && "These are your own waters. Fire at the large sea.";
      const waters = { ships: fleet, shots: incoming, open, why };
      sea.show(waters);
      if (sea === sides[0].sea) target = waters;
      roster.show(owner === seat ? "Your fleet" : nameTag(view, owner), fleet);
    }
    takeAim(view.canMove && !unseen.length ? aim : null); // A new name, say, leaves the aim as it is.
    fire.hidden = view.status !== "playing";
    const story = (some) => some.slice(seat ? -2 : -1).map((shot) => describe(view, shot)).join(" ");
    const scores = shots.length ? [1, 0].map((index) => ships[index].filter(({ sunk }) => sunk).length) : undefined;
    tell({ scores, news: story(unseen), hint: [story(shots), prompt(view, aimsFirst)].join(" ").trim() });
    if (unseen.length && view.winner) await pause(900);
  }

  return { node: element("div", { class: "theatre" }, seas, rosters), update };
}

/** A fleet's ships in a row, with those that have sunk struck out. */
function layRoster(owner, lengths) {
  const name = element("span");
  const hulls = lengths.map(hull);
  const row = element("div", { role: "img" }, hulls);

  function show(title, fleet) {
    const afloat = [...lengths];
    for (const { length } of fleet.filter(({ sunk }) => sunk)) afloat[afloat.indexOf(length)] = null;
    name.replaceChildren(title);
    hulls.forEach((drawing, index) => set(drawing, { "data-look": !afloat[index] && "sunk" }));
    set(row, { "aria-label": `Lengths afloat: ${afloat.filter(Boolean).join(", ") || "none"}` });
  }

  const title = element("p", {}, element("span", { class: "marker", "data-seat": owner }), name);
  return { node: element("div", { class: "roster" }, title, row), show };
}

function describe(view, shot) {
  const ship = view.state.ships[2 - shot.seat].find((each) => covers(each, shot));
  const shooter = view.seat && view.seat !== shot.seat ? "They" : who(view, shot.seat);
  if (shot.result === "sunk") return `${shooter} sank a ${shipName(ship)}!`;
  return `${shooter} ${shot.result === "hit" ? "hit" : "missed"} at ${cellName(shot)}.`;
}

function prompt({ seat, canMove, state }, aimsFirst) {
  if (canMove && state.shots.length < 2) return aimsFirst ? "Tap a square to aim, then press Fire." : "Click a square to fire.";
  if (state.placed.every(Boolean)) return "";
  return seat ? "Your fleet is ready." : "The fleets are being placed.";
}
