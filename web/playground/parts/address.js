// The set-up, kept in the address. What comes from there is only ever text for the engine to check.

export const address = {
  /** @returns {Record<string, string>} */
  read: () => Object.fromEntries(new URLSearchParams(location.hash.slice(1))),

  /** @param {Record<string, string>} changes A field that is empty is removed. */
  write(changes) {
    const fields = Object.entries({ ...address.read(), ...changes }).filter(([, value]) => value);
    history.replaceState(null, "", `#${new URLSearchParams(fields)}`);
  },
};
