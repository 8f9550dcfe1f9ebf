/* Loads a script or a stylesheet again whenever it fails. Every page holds this, so it cannot fail itself. */
addEventListener(
  "error",
  ({ target: failed }) => {
    if (!(failed instanceof HTMLElement && failed.matches("script, link[rel=stylesheet]"))) return;
    const tries = Number(failed.dataset.tries ?? 0) + 1;
    const again = document.createElement(failed.localName);
    for (const { name, value } of failed.attributes) {
      /* A browser remembers a module that failed. Under another fingerprint, it and its imports are new. */
      again.setAttribute(name, value.replace(/^(\/?static\/\w+)[^/]*/, `$1-${tries}`));
    }
    again.dataset.tries = String(tries);
    again.onload = failed.onload;
    /* At random, or pages that were turned away together would come back together. */
    setTimeout(() => failed.replaceWith(again), Math.min(250 * 2 ** tries, 8000) * (0.5 + Math.random() / 2));
  },
  true,
);
