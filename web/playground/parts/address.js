// Keeps the set-up in the page's address, after the `#`, so that it can be shared as a link.
//
// Anyone can write a link, so its values are used only as text, which the engine then checks.

/** @typedef {Record<string, string | undefined>} Fields */

export const address = {
  /** @returns {Fields} */
  read: () => Object.fromEntries(new URLSearchParams(location.hash.slice(1))),

  /**
   * Changes the given fields and keeps the others. A field whose new value is empty is removed.
   * @param {Fields} changes
   * @param {{ isNewEntry?: boolean }} options With `isNewEntry`, the browser's Back undoes the change.
   */
  write(changes, { isNewEntry = false } = {}) {
    const fields = new URLSearchParams();
    for (const [name, value] of Object.entries({ ...address.read(), ...changes }))
      if (value) fields.set(name, value);
    if (`${fields}` === `${new URLSearchParams(location.hash.slice(1))}`) return;
    history[isNewEntry ? "pushState" : "replaceState"](null, "", `#${fields}`);
    written = address.read();
  },

  /**
   * Calls `load` now, and whenever Back, Forward or the user changes one of the fields that matter.
   * @param {(name: string) => boolean} matters
   * @param {() => void} load
   */
  follow(matters, load) {
    followers.push({ matters, load });
    load();
  },
};

/** The fields as the page last saw them. */
let written = address.read();
/** @type {{ matters: (name: string) => boolean, load: () => void }[]} */
const followers = [];

addEventListener("hashchange", () => {
  const [before, now] = [written, address.read()];
  const changed = Object.keys({ ...before, ...now }).filter((name) => before[name] !== now[name]);
  written = now;
  for (const { matters, load } of followers) if (changed.some(matters)) load();
});
