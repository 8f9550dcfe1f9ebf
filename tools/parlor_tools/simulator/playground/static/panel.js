// The side panel: its forms, and its account of what the app did.

import { byId, element, onChange } from "./dom.js";
import { ALL_BOARDS } from "./guide.js";

const REPLIES_KEPT = 4;

const chip = (...content) => element("span", { className: "chip" }, ...content);
const orNothing = (chips) => (chips.length ? chips : [element("span", { className: "quiet" }, "None yet")]);

export function offerGames(games, place) {
  const picker = byId("game");
  picker.append(...games.map(({ id, name }) => new Option(name, id)));
  picker.onchange = () => {
    const rows = games[picker.selectedIndex].options.map((option) => {
      const choices = option.choices.map((choice) => new Option(choice, choice, false, choice === option.default));
      return element("label", { className: "row" }, option.label, element("select", { name: option.key }, ...choices));
    });
    byId("options").replaceChildren(...rows);
  };
  picker.onchange();
  byId("place").onsubmit = (event) => {
    event.preventDefault();
    byId("placing").open = false;
    place(picker.value, Object.fromEntries(new FormData(event.target)));
  };
}

export function offerFaults(set) {
  for (const slider of [byId("delay"), byId("fault-rate")]) {
    slider.oninput = labelFaults;
    slider.onchange = () => set({ delay: byId("delay").valueAsNumber, fault_rate: byId("fault-rate").valueAsNumber });
  }
}

function labelFaults() {
  for (const [id, scale, unit] of [["delay", 1000, " ms"], ["fault-rate", 100, "%"]]) {
    byId(`${id}-shown`).textContent = byId(id).ariaValueText = Math.round(byId(id).value * scale) + unit;
  }
}

export const drawFaults = onChange((faults) => {
  byId("delay").value = faults.delay;
  byId("fault-rate").value = faults.fault_rate;
  labelFaults();
});

export function offerProfiles(descriptions, use) {
  const options = Object.entries(descriptions).map(([name, title]) => Object.assign(new Option(name), { title }));
  byId("profile").append(...options);
  byId("profile").onchange = ({ target }) => use(target.value);
}

export const drawProfile = onChange((name) => {
  byId("profile").value = name;
  byId("profile-shown").textContent = byId("profile").selectedOptions[0].title;
});

export const drawYou = onChange(({ name, is_here: isHere }) => {
  byId("name").value = name;
  byId("leave").hidden = !isHere;
  byId("refresh").textContent = isHere ? "Refresh" : "Come back";
});

export const drawSecondTab = onChange(({ role, name }, board) => {
  const href = `?${new URLSearchParams({ as: role, board })}`;
  Object.assign(byId("second-tab"), { href, textContent: `Open a second tab as ${name}` });
});

export const drawBoards = onChange((boards, shown) => {
  const options = boards.map(({ id, title }, index) => new Option(`${index + 1}. ${title}`, id, false, id === shown));
  byId("boards").replaceChildren(...options, new Option("All boards", ALL_BOARDS, false, shown === ALL_BOARDS));
});

export const drawSent = onChange((activity, analytics, badges) => {
  const counts = Object.entries(analytics).map(([name, count]) => chip(`${name} `, element("b", {}, count)));
  byId("activity").replaceChildren(...orNothing(activity ? [chip(activity)] : []));
  byId("analytics").replaceChildren(...orNothing(counts));
  byId("badges").replaceChildren(...orNothing(badges.map((name) => chip(name))));
});

export function logReply({ url, status, body, ms }) {
  const entry = element(
    "li",
    { className: status === 200 ? "accepted" : "refused" },
    element("b", {}, status),
    element("code", { title: url }, url),
    element("span", { className: "figure" }, `${ms} ms`),
  );
  if (status !== 200) entry.append(element("p", {}, body.message));
  byId("replies").prepend(entry);
  byId("replies").children[REPLIES_KEPT]?.remove();
}
