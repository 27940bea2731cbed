// Small functions that the playground's forms share.

import { html } from "shared/dom.js";

/**
 * Selects `value` in a menu. If the menu has no such option, one is added first.
 * @param {HTMLSelectElement} select
 * @param {string} value
 */
export function selectOption(select, value) {
  const isOffered = [...select.options].some((option) => option.value === value);
  if (!isOffered) select.append(html("option", { value }, value.slice(0, 40)));
  select.value = value;
}

/**
 * Converts typed text to a number. Text that is not a number is returned unchanged, so that the
 * engine can reject it with the same message as the command. Empty text gives `undefined`.
 * @param {string} text
 */
export function numberOrText(text) {
  if (!text.trim()) return undefined;
  return Number.isFinite(Number(text)) ? Number(text) : text;
}

/**
 * Calls `act` when a form is submitted, instead of letting the browser load a new page.
 * @param {HTMLFormElement} form
 * @param {() => void} act
 */
export function onSubmit(form, act) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

/**
 * Makes Enter submit the form from some text areas, where Shift and Enter then begins a new line.
 * @param {HTMLTextAreaElement[]} short
 * @param {HTMLTextAreaElement[]} long These are for many lines, so they need Ctrl and Enter.
 */
export function submitOnEnter(short, long) {
  for (const area of [...short, ...long])
    area.addEventListener("keydown", (event) => {
      const isMeant = short.includes(area) ? !event.shiftKey : event.ctrlKey || event.metaKey;
      if (event.key !== "Enter" || event.isComposing || !isMeant) return;
      event.preventDefault();
      area.form?.requestSubmit();
    });
}
