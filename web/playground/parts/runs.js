// Several views run searches. This file has their limit, and shows their results.

import { html } from "shared/dom.js";
import {
  amount,
  bytes,
  commandsView,
  counted,
  duration,
  grouped,
  inProse,
  isStopped,
} from "shared/words.js";

/** @import { Child } from "shared/dom.js" */
/** @import { Run } from "shared/types.js" */
/** @import { SearchResult } from "playground/types.js" */

/**
 * A search pauses after this many expansions, so that a hard board does not cause a long wait. The user
 * can then run it again without the limit.
 */
export const FIRST_EXPANSIONS = 200_000;

/**
 * Whether the page's limit of `most` expansions is what stopped the run.
 * @param {Run} run
 * @param {number | null} most
 */
export const isPaused = (run, most) => isStopped(run) && run.expanded === most;

/**
 * Says in one sentence how a search ended.
 * @param {SearchResult} result
 */
export function outcomeOf({ record, has_costs }) {
  const { status, length = 0, cost = 0, lower_bound = 0, reason } = record;
  const size = counted(length, "move") + (has_costs ? `, at a cost of ${amount(cost)}` : "");
  if (status === "solved") return `A ${has_costs ? "cheapest" : "shortest"} path, of ${size}.`;
  if (status === "feasible")
    return `A path of ${size}; none ${has_costs ? "costs less" : "is shorter"} than ${amount(lower_bound)}.`;
  return `${status === "stopped" ? "Stopped" : "There is no solution"}: ${inProse(reason)}.`;
}

/**
 * Shows how a search ended and what it cost.
 * @param {SearchResult} result
 * @param {Child} action What the user can do about that ending.
 */
export function figuresView(result, action) {
  const run = result.record;
  const figures = {
    expanded: grouped(run.expanded),
    generated: grouped(run.generated),
    stored: grouped(run.stored),
    "most waiting": grouped(run.peak_frontier),
    memory: bytes(run.peak_bytes),
    // Browsers round the time that they report, so a shorter time would not be accurate.
    time: run.seconds < 1e-3 ? "under 1\u00a0ms" : duration(run.seconds),
  };
  const figure = (/** @type {string[]} */ [name, value]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, value));
  return [
    html("p", { class: "outcome" }, outcomeOf(result), " ", action),
    html("dl", { class: "figures" }, Object.entries(figures).map(figure)),
  ];
}

/**
 * Shows the command that repeats a search. It promises the same counts only if neither time nor memory
 * ended the search, since those differ from one machine to another.
 * @param {SearchResult} result
 * @param {boolean} isTimed
 */
export function commandView({ record, command }, isTimed) {
  const varies = isTimed || (isStopped(record) && /memory/.test(record.reason ?? ""));
  const title = varies
    ? `The same search as a command, whose counts depend on its ${isTimed ? "time" : "memory"}`
    : "To get the same counts";
  return html(
    "details",
    { class: "detail" },
    html("summary", {}, title),
    commandsView([command], ""),
  );
}
