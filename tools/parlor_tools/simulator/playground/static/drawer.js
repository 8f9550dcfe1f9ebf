// The drawer at the side of the world: an app's own page, in a frame.

/** @typedef {{ url: string, title: string }} Drawer */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * In Topia the world and the app are different sites. So the frame takes this machine's other name for itself.
 * A page that is reached over the network has only one name.
 * @param {string} url
 */
function onAnotherSite(url) {
  const moved = new URL(url, location.href);
  if (moved.hostname === "127.0.0.1") moved.hostname = "localhost";
  else if (moved.hostname === "localhost") moved.hostname = "127.0.0.1";
  return moved.href;
}

/**
 * Loads a drawer afresh, or closes it.
 * @param {Drawer | null} drawer
 */
export function drawDrawer(drawer) {
  const panel = byId("drawer");
  panel.querySelector("iframe")?.remove();
  panel.hidden = !drawer;
  if (!drawer) return;
  byId("drawer-title").textContent = drawer.title;
  const frame = document.createElement("iframe");
  panel.append(Object.assign(frame, { src: onAnotherSite(drawer.url), title: drawer.title }));
}
