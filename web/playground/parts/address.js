// Keeps the set-up in the page's address, after the `#`, so that it can be shared as a link.
//
// Anyone can write a link, so its values are used only as text, which the engine then checks.

export const address = {
  /** @returns {Record<string, string | undefined>} */
  read: () => Object.fromEntries(new URLSearchParams(location.hash.slice(1))),

  /**
   * Changes the given fields and keeps the others. A field whose new value is empty is removed.
   * @param {Record<string, string | undefined>} changes
   */
  write(changes) {
    const fields = new URLSearchParams();
    for (const [name, value] of Object.entries({ ...address.read(), ...changes }))
      if (value) fields.set(name, value);
    history.replaceState(null, "", `#${fields}`);
  },
};
