// Formats the numbers and phrases that both pages show.

import { html } from "shared/dom.js";

/** @import { Run, RunWithLength } from "shared/types.js" */

/**
 * Whether a limit ended the run before it had an answer.
 * @param {Run} run
 */
export const isStopped = (run) => run.status === "stopped";

/**
 * Whether the run found a path.
 * @param {Run} run
 * @returns {run is RunWithLength}
 */
export const hasLength = (run) => run.length != null;

/**
 * Groups the digits of a number: 12345 becomes "12,345".
 * @param {number} number
 */
export const grouped = (number) => number.toLocaleString("en-US");

/**
 * Writes a count with its noun, as in "1 move" or "2 moves".
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

/**
 * @param {number} number
 * @param {number} digits How many significant digits to keep.
 */
export const rounded = (number, digits = 3) =>
  number.toLocaleString("en-US", { maximumSignificantDigits: digits });

/**
 * Writes a cost with up to three decimals.
 * @param {number} cost
 */
export const amount = (cost) => cost.toLocaleString("en-US", { maximumFractionDigits: 3 });

/** @param {number} share A fraction from 0 to 1. */
export const percent = (share) => `${rounded(100 * share, 2)}%`;

/**
 * Joins items as in "a, b and c".
 * @param {string[]} items
 */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/**
 * Writes an amount in the largest unit that keeps it at 1 or more.
 * @param {number} amount Measured in the first unit.
 * @param {string[]} units Each unit is a thousand times the one before it.
 */
function inUnits(amount, units) {
  const thousands = Math.floor(Math.log10(Number(amount.toPrecision(3))) / 3);
  const power = Math.max(0, Math.min(thousands, units.length - 1));
  return rounded(amount / 1000 ** power) + units[power];
}

/**
 * Shortens a count: 12345 becomes "12.3k".
 * @param {number} count
 */
export const brief = (count) => inUnits(count, ["", "k", "M", "G"]);
/** @param {number} count */
export const bytes = (count) => inUnits(count, ["\u00a0B", "\u00a0kB", "\u00a0MB", "\u00a0GB"]);
/** @param {number} seconds */
export const duration = (seconds) =>
  seconds === 0 ? "0" : inUnits(seconds * 1e9, ["\u00a0ns", "\u00a0µs", "\u00a0ms", "\u00a0s"]);

/**
 * Rewords a message from the engine, which suits a terminal. Backticks become quotation marks, and an
 * option such as --max-depth becomes plain words. Quoted text may be the user's, and stays as it is.
 * @param {string} text
 */
export const inProse = (text = "") =>
  text.replace(/`--([a-z-]+ [^`]*)`|`([^`]*)`|--([a-z][a-z-]*)/g, (_, option, quoted, flag) =>
    flag ? `“${flag.replaceAll("-", " ")}”` : `“${option ?? quoted}”`,
  );

/**
 * Shows the shell commands with which a reader can repeat a result.
 * @param {string[]} commands
 */
export function commandsView(commands, title = "To get the same counts:") {
  const lines = commands.map((command) => html("code", {}, command));
  return html("p", { class: "commands" }, title, lines);
}

/**
 * Shows a node's costs, as in "g = 2, h = 5, f = 7". A cost that the node lacks is left out.
 * @param {{ g: number, h?: number | null, f?: number | null }} costs
 */
export function costsView({ g, h, f }) {
  const terms = Object.entries({ g, h, f }).flatMap(([letter, value]) =>
    value == null ? [] : { letter, value },
  );
  return terms.map(({ letter, value }, index) => [
    index > 0 && ", ",
    html("i", {}, letter),
    "\u00a0=\u00a0",
    html("b", {}, amount(value)),
  ]);
}
