import { animate, element, forgiveSlips, nameTag, pause, range, set, svg, who } from "../board-kit.js";
import { explain, NAMES, scoreCard } from "./card.js";

const ROLLS = 3;
// Each face's pips, as places on a three-by-three grid.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const TUMBLE = { rotate: ["-260deg", "12deg", "0deg"], translate: ["-30% -55%", "0 4%", "0 0"], scale: [0.5, 1.08, 1] };

export function mount(root, play, tell, draft) {
  let view;
  let held = new Set();
  let live = false;
  /** A tap on a box only explains it. It is filled, for good, by the Score button. */
  let chosen = null;
  const card = scoreCard(choose);
  const score = element("button", { type: "button", class: "button commit", hidden: true, onclick: () => play({ score: chosen }) });
  const dice = range(5).map((die) => element("button", { type: "button", class: "die", onclick: () => toggle(die) }));
  const canChoose = () => live && view.canMove && view.state.rollsLeft > 0;
  const canRoll = () => canChoose() && held.size < dice.length;
  const roll = element("button", { type: "button", class: "button roll", onclick: () => canRoll() && play({ keep: [...held] }) });
  const story = element("p", { class: "story" });
  const tray = element("div", { class: "tray" }, score, element("div", { role: "group", "aria-label": "Dice" }, dice), story, roll);
  root.append(element("div", { class: "yacht" }, card.node, forgiveSlips(tray)));

  function toggle(die) {
    if (!canChoose()) return;
    if (!held.delete(die)) held.add(die);
    draft.set([...held]);
    choose(null);
  }

  function choose(category) {
    chosen = category;
    showControls();
    card.show(view, view.state, chosen);
    const next = view.state.rollsLeft ? "Tap dice to keep them and roll, or tap a box to see what it scores." : "Choose a box to score.";
    tell(chosen ? { hint: explain(chosen), news: explain(chosen) } : { hint: view.canMove ? next : "" });
  }

  function showControls() {
    const why = view.canMove && (view.state.rollsLeft ? "Every die is kept. Let one go, or choose a box." : "You have no rolls left. Choose a box.");
    for (const [die, node] of dice.entries()) set(node, { "aria-pressed": held.has(die), "aria-disabled": !canChoose(), "data-why": why });
    // Keyboard focus would be lost with the button.
    if (!chosen && document.activeElement === score) card.node.querySelector("[tabindex='0']").focus({ preventScroll: true });
    score.hidden = !chosen;
    if (chosen) score.replaceChildren(`Score ${view.state.offers[chosen]} `, element("small", {}, `in ${NAMES[chosen]}`));
    const left = live && view.canMove ? `${count(view.state.rollsLeft, "roll", "rolls")} left` : "";
    const loose = canRoll() ? count(dice.length - held.size, "die", "dice") : "";
    roll.replaceChildren(`Roll ${loose} `, element("small", {}, left));
    set(roll, { "aria-disabled": !canRoll(), "data-why": why, hidden: !view.seat || view.status !== "playing" });
  }

  async function showRoll({ dice: faces, kept }, seat, moving) {
    held = new Set(kept);
    showControls();
    set(tray, { "data-seat": seat });
    if (moving && kept.length && seat !== view.seat) await pause(420); // Time to see what they keep.
    const throws = dice.map((node, die) => {
      set(node, { "aria-label": `Keep die ${die + 1}, a ${faces[die]}` }).replaceChildren(face(faces[die]));
      return moving && !held.has(die) && animate(node.firstChild, TUMBLE, { duration: 340 + 35 * die, easing: "ease-out" });
    });
    await Promise.all(throws);
  }

  /** Show the rolls of the last turn that this screen has missed, as it has all of a bot's. */
  async function replay(before) {
    const { last, cards } = view.state;
    const seen = turnsDone(before) === turnsDone(view) - 1 ? ROLLS - before.state.rollsLeft : 0;
    const earlier = cards.map((filled, index) => (index + 1 === last.seat ? { ...filled, [last.category]: null } : filled));
    card.show(view, { round: before.state.round, cards: earlier, offers: {} });
    tell({ turn: last.seat, hint: "", scores: view.state.totals.map((total, index) => total - (index + 1 === last.seat ? last.points : 0)) });
    for (const missed of last.rolls.slice(seen)) {
      story.replaceChildren(nameTag(view, last.seat), last.seat === view.seat ? " roll…" : " rolls…");
      await showRoll(missed, last.seat, true);
      await pause(380);
    }
  }

  return async function update(next, before) {
    view = next;
    const { state } = view;
    const scored = before && turnsDone(view) > turnsDone(before);
    const rolled = turnsDone(view) < 2 * state.rounds && (scored || state.rollsLeft !== before?.state.rollsLeft);
    set(root, { "data-watching": !view.seat });
    live = false;
    if (scored || rolled || !view.canMove) chosen = null; // A new name, say, leaves the choice as it is.
    showControls();

    if (scored) await replay(before);
    card.show(view, { ...state, offers: {} });
    if (state.last) story.replaceChildren(nameTag(view, state.last.seat), recount(state.last));
    tell({ scores: state.totals });
    if (scored) await pause(state.last.seat === view.seat ? 250 : 650);
    if (rolled || !before) await showRoll(state, view.turn, Boolean(before));
    if (!before && view.canMove && state.rollsLeft) held = new Set(draft.get() ?? held);

    live = true;
    choose(chosen);
    const news = [scored && who(view, state.last.seat) + recount(state.last), rolled && view.turn && `${who(view, view.turn)} rolled ${state.dice.join(", ")}.`];
    tell({ news: news.filter(Boolean).join(" ") });
  };
}

const count = (number, one, many) => `${number} ${number === 1 ? one : many}`;
const turnsDone = ({ state }) => state.cards.flatMap(Object.keys).length;

function recount({ rolls, category, points }) {
  return ` scored ${points} in ${NAMES[category]} with ${rolls.at(-1).dice.toSorted().join("-")}.`;
}

function face(number) {
  const pips = PIPS[number].map((at) => svg("circle", { cx: 26 + 24 * (at % 3), cy: 26 + 24 * Math.floor(at / 3), r: 9 }));
  return svg("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, pips);
}
