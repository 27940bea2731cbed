// Helpers for the playground's forms.

import { html } from "shared/dom.js";

/**
 * Selects `value`, and offers it first if it is not on offer.
 * @param {HTMLSelectElement} select
 * @param {string} value
 */
export function selectOption(select, value) {
  const isOffered = [...select.options].some((option) => option.value === value);
  if (!isOffered) select.append(html("option", { value }, value.slice(0, 40)));
  select.value = value;
}

/**
 * What is typed goes to the engine as a number if it is one, and else as it is, to be refused.
 * @param {string} text
 */
export function numberOrText(text) {
  if (!text?.trim()) return undefined;
  return Number.isFinite(Number(text)) ? Number(text) : text;
}

/**
 * @param {HTMLFormElement} form
 * @param {() => void} act
 */
export function onSubmit(form, act) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}
