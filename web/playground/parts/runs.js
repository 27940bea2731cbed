// What sections 3 and 4 share about running a search and reporting its result.

import { html } from "shared/dom.js";
import { bytes, counted, duration, grouped, inProse } from "shared/words.js";

/** A search stops here until it is told to go on, so that a hard board keeps nobody waiting. */
export const FIRST_EXPANSIONS = 200_000;

/** @param {Run} run */
export function outcomeOf({ status, length, lower_bound, reason }) {
  if (status === "solved") return `A shortest path, of ${counted(length, "move")}.`;
  if (status === "feasible")
    return `A path of ${counted(length, "move")}; none is shorter than ${lower_bound}.`;
  return `${status === "stopped" ? "Stopped" : "There is no solution"}: ${inProse(reason)}.`;
}

/** @param {Run} run */
export function figuresView(run) {
  const figures = {
    expanded: grouped(run.expanded),
    generated: grouped(run.generated),
    stored: grouped(run.stored),
    "most waiting": grouped(run.peak_frontier),
    memory: bytes(run.peak_bytes),
    // Browsers round their clocks.
    time: run.seconds < 1e-3 ? "under 1\u00a0ms" : duration(run.seconds),
  };
  const figure = ([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value));
  return [
    html("p", { class: "outcome" }, outcomeOf(run)),
    html("dl", { class: "figures" }, Object.entries(figures).map(figure)),
  ];
}
