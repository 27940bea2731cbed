// Sections 3 and 4 both run searches. This file has their limit, and shows their results.

import { html } from "shared/dom.js";
import { bytes, counted, duration, grouped, inProse } from "shared/words.js";

/** @import { Run } from "shared/types.js" */

/**
 * A search stops after this many expansions, so that a hard board does not cause a long wait. In
 * section 3 the user can then run it again without the limit.
 */
export const FIRST_EXPANSIONS = 200_000;

/**
 * Says in one sentence how a search ended.
 * @param {Run} run
 */
export function outcomeOf({ status, length = 0, lower_bound, reason }) {
  if (status === "solved") return `A shortest path, of ${counted(length, "move")}.`;
  if (status === "feasible")
    return `A path of ${counted(length, "move")}; none is shorter than ${lower_bound}.`;
  return `${status === "stopped" ? "Stopped" : "There is no solution"}: ${inProse(reason)}.`;
}

/**
 * Shows how a search ended and what it cost.
 * @param {Run} run
 */
export function figuresView(run) {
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
    html("p", { class: "outcome" }, outcomeOf(run)),
    html("dl", { class: "figures" }, Object.entries(figures).map(figure)),
  ];
}
