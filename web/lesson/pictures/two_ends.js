// Picture 8 shows when searching from both ends beats A*. It weakens the heuristic step by step, and
// sets each strategy's expansions against the must-expand bound.

import { leastBy } from "shared/arrays.js";
import { chart, logScale, series, seriesKey, slotScale, stoppedKey } from "shared/chart.js";
import { partsOf, setChildren } from "shared/dom.js";
import { brief, grouped, isStopped, listed } from "shared/words.js";
import { catalogue, lesson, nameOf, showNotice, showNumbers, showSource } from "lesson/parts.js";

/** @import { ChartDescription, SeriesStyle } from "shared/chart.js" */

const part = partsOf("two_ends");
const { runs } = lesson.two_ends;

/** @type {SeriesStyle} */
const BOUND = { name: "the must-expand bound", colour: "muted", shape: "circle" };

const algorithms = [...new Set(runs.map((run) => run.algo))];
/** One entry for each heuristic, from the strongest to the weakest. */
const rounds = [...new Set(runs.map((run) => run.heuristic ?? ""))].map((heuristic) => {
  const own = runs.filter((run) => run.heuristic === heuristic);
  return { heuristic, runs: own, bound: own[0].must_expand };
});

showSource(part, lesson.two_ends);
setChildren(
  part("legend"),
  algorithms.map((algo) => seriesKey(catalogue.style(algo))),
  seriesKey(BOUND),
  runs.some(isStopped) && stoppedKey(),
);
setChildren(part("charts"), chart("Boards expanded", describe).element);
showNotice(part("notice"), observations());
showNumbers(
  part("numbers"),
  ["Heuristic", "Must expand", ...rounds[0].runs.map(nameOf)],
  rounds.map(({ heuristic, bound, runs: own }) => [
    heuristic,
    bound == null ? "" : grouped(bound),
    ...own.map((run) => `${isStopped(run) ? "stopped at " : ""}${grouped(run.expanded)}`),
  ]),
);

/** @returns {ChartDescription} */
function describe() {
  const bounds = rounds.flatMap(({ bound }, x) =>
    bound == null ? [] : { x, y: bound, tip: `The bound: ${grouped(bound)}` },
  );
  const points = (/** @type {number} */ column) =>
    rounds.map(({ runs: { [column]: run } }, x) => ({
      x,
      y: run.expanded,
      isStopped: isStopped(run),
      tip: `${nameOf(run)}: ${grouped(run.expanded)}`,
    }));
  return {
    detail: "The scale is logarithmic, and lower is better.",
    x: {
      scale: slotScale(rounds.length),
      format: (slot) => rounds[slot].heuristic,
      title: "heuristic, from strong to weak",
    },
    y: {
      scale: logScale([...runs.map((run) => run.expanded), ...bounds.map((point) => point.y)]),
      format: brief,
    },
    marks: (plot) => [
      series(plot, BOUND, bounds),
      algorithms.map((algo, column) => series(plot, catalogue.style(algo), points(column))),
    ],
  };
}

function observations() {
  // A stopped run would have gone on, so it can lose but never win.
  const winners = rounds.flatMap(({ heuristic, runs: own }) => {
    const best = leastBy(own, (run) => run.expanded + (isStopped(run) ? 0.5 : 0));
    return isStopped(best) ? [] : { heuristic, isOneEnded: best === own[0] };
  });
  const wonBy = (/** @type {boolean} */ isOneEnded) =>
    listed(winners.filter((each) => each.isOneEnded === isOneEnded).map((each) => each.heuristic));
  const below = runs.filter((run) => !isStopped(run) && run.expanded < (run.must_expand ?? 0));
  return [
    wonBy(true) && `No strategy expands fewer boards than A* with ${wonBy(true)}.`,
    wonBy(false) && `A search from both ends expands fewer boards than A* with ${wonBy(false)}.`,
    "A strong heuristic already leads A* almost straight to the goal. With a weak one, the work " +
      "grows quickly with the depth, and so two searches of half the depth do less.",
    below.length > 0 &&
      `${listed([...new Set(below.map(nameOf))])} can go below the bound, by using one more fact ` +
        "about this heuristic: no move changes it by more than the move costs.",
    runs.some(isStopped) && "A cross shows only what had been spent when a limit stopped the run.",
  ];
}
