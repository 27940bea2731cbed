// The set-up, kept in the address. What comes from there is only ever text for the engine to check.

const address = {
  /** @returns {Record<string, string>} */
  read: () => Object.fromEntries(new URLSearchParams(location.hash.slice(1))),

  /** @param {Record<string, string>} changes A field that is empty is removed. */
  write(changes) {
    const fields = Object.entries({ ...address.read(), ...changes }).filter(([, value]) => value);
    history.replaceState(null, "", `#${new URLSearchParams(fields)}`);
  },
};

/**
 * Selects `value`, and offers it first if it is not on offer.
 * @param {HTMLSelectElement} select
 * @param {string} value
 */
function selectOption(select, value) {
  const isOffered = [...select.options].some((option) => option.value === value);
  if (!isOffered) select.append(html("option", { value }, value.slice(0, 40)));
  select.value = value;
}

/**
 * What is typed goes to the engine as a number if it is one, and else as it is, to be refused.
 * @param {string} text
 */
function numberOrText(text) {
  if (!text?.trim()) return undefined;
  return Number.isFinite(Number(text)) ? Number(text) : text;
}
