// A page's tabs, by pointer and by arrow keys.

const tabs = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[role=tab]")]);

/** @param {HTMLElement} tab */
export const isSelected = (tab) => tab.ariaSelected === "true";

/** @param {HTMLElement} chosen Hears a "select" event. */
export function selectTab(chosen) {
  if (isSelected(chosen)) return;
  for (const tab of tabs) {
    const panel = /** @type {HTMLElement} */ (
      document.getElementById(tab.getAttribute("aria-controls") ?? "")
    );
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    panel.hidden = tab !== chosen;
  }
  scrollTo(0, 0);
  // A drawer that changes tab by itself must not take the keyboard from the world.
  if (document.hasFocus()) chosen.focus();
  chosen.dispatchEvent(new Event("select"));
}

for (const tab of tabs) {
  tab.onclick = () => selectTab(tab);
  tab.onkeydown = (event) => {
    const offered = tabs.filter((each) => !each.hidden);
    const at = offered.indexOf(tab);
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    selectTab(offered[(next + offered.length) % offered.length]);
  };
}
