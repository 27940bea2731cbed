// Names, numbers and sentences that the pictures share.

import { html } from "shared/dom.js";

export const isStopped = (run) => run.status === "stopped";

export const grouped = (number) => number.toLocaleString("en-US");
export const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
export const rounded = (number, digits = 3) =>
  number.toLocaleString("en-US", { maximumSignificantDigits: digits });
export const percent = (share) => `${rounded(100 * share, 2)}%`;
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** Each of `units` is a thousand times the one before. */
function inUnits(amount, units) {
  const thousands = Math.floor(Math.log10(Number(amount.toPrecision(3))) / 3);
  const power = Math.max(0, Math.min(thousands, units.length - 1));
  return rounded(amount / 1000 ** power) + units[power];
}

export const brief = (count) => inUnits(count, ["", "k", "M", "G"]);
export const bytes = (count) => inUnits(count, ["\u00a0B", "\u00a0kB", "\u00a0MB", "\u00a0GB"]);
export const duration = (seconds) =>
  seconds === 0 ? "0" : inUnits(seconds * 1e9, ["\u00a0ns", "\u00a0µs", "\u00a0ms", "\u00a0s"]);

/**
 * The engine's sentence, with quotation marks for the backticks of a terminal.
 * @param {string} text
 */
export const inProse = (text) => text.replace(/`([^`]*)`/g, "“$1”");

/** @param {string[]} commands */
export function commandsView(commands, title = "To get the same counts:") {
  const lines = commands.map((command) => html("code", {}, command));
  return html("p", { class: "commands" }, title, lines);
}

/** @param {{ g: number, h?: number, f?: number }} costs */
export function costsView({ g, h, f }) {
  const terms = Object.entries({ g, h, f }).filter(([, value]) => value != null);
  return terms.map(([letter, value], index) => [
    index > 0 && ", ",
    html("i", {}, letter),
    "\u00a0=\u00a0",
    html("b", {}, rounded(value, 4)),
  ]);
}
