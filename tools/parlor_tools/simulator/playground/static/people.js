// The people in the world. Each tab is one of them.

import { byId, element } from "./dom.js";

const buttonOf = (role) => byId("people").querySelector(`.${role}`);

export function drawPeople(people, current, become) {
  for (const { role, name, kind, is_here: isHere } of people) {
    if (!buttonOf(role)) {
      const parts = [element("span", { className: "avatar" }), element("strong"), element("small")];
      const properties = { type: "button", className: `person ${role}`, onclick: () => become(role) };
      byId("people").append(element("button", properties, ...parts));
    }
    const button = buttonOf(role);
    button.querySelector("strong").textContent = name;
    button.querySelector("small").textContent = isHere ? kind : "Left";
    button.classList.toggle("away", !isHere);
    button.ariaPressed = role === current;
  }
}

/** Where someone stands in the window. */
export function locatePerson({ role }) {
  const { left, top, width } = buttonOf(role).querySelector(".avatar").getBoundingClientRect();
  return { x: left + width / 2, y: top };
}
