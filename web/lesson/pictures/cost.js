// Picture 3 shows how the boards expanded, the time and the memory grow with the solution's length.

import { lastOf } from "shared/arrays.js";
import { chart, linearScale, logScale, series, seriesKey, stoppedKey } from "shared/chart.js";
import { choice } from "shared/controls.js";
import { partsOf, setChildren } from "shared/dom.js";
import {
  brief,
  bytes,
  counted,
  duration,
  grouped,
  hasLength,
  isStopped,
  listed,
} from "shared/words.js";
import {
  NOISE,
  catalogue,
  lesson,
  nameOf,
  showNotice,
  showNumbers,
  showSource,
} from "lesson/parts.js";

/** @import { ChartDescription, Point } from "shared/chart.js" */
/** @import { Run } from "shared/types.js" */

/**
 * One kind of cost, which gets a chart of its own.
 * @typedef {object} Measure
 * @property {string} title
 * @property {"expanded" | "seconds" | "peak_bytes"} field Where a run records this cost.
 * @property {(value: number) => string} tick Formats a value for the axis.
 * @property {(value: number) => string} exact Formats a value for a table or a sentence.
 * @property {string} best What the winner has, as in "the least time".
 * @property {number} noise Values that differ by no more than this fraction are a tie.
 */

const part = partsOf("cost");
const { lengths, series: strategies } = lesson.cost;

/** @type {Measure[]} */
const MEASURES = [
  {
    title: "Boards expanded",
    field: "expanded",
    tick: brief,
    exact: grouped,
    best: "the fewest boards expanded",
    noise: 0,
  },
  {
    title: "Time",
    field: "seconds",
    tick: duration,
    exact: duration,
    best: "the least time",
    noise: NOISE,
  },
  {
    title: "Memory",
    field: "peak_bytes",
    tick: bytes,
    exact: bytes,
    best: "the least memory",
    noise: 0,
  },
];

const scale = choice("Scale", { Log: logScale, Linear: linearScale }, () =>
  charts.forEach((each) => each.draw()),
);
const charts = MEASURES.map((measure) => chart(measure.title, () => describe(measure)));

showSource(part, lesson.cost, strategies.flat().find((run) => run.heuristic)?.heuristic);
setChildren(part("controls"), scale.element);
setChildren(
  part("legend"),
  strategies.map(([first]) => seriesKey(catalogue.style(first.algo))),
  strategies.flat().some(isStopped) && stoppedKey(),
);
setChildren(
  part("charts"),
  charts.map((each) => each.element),
);
showNotice(part("notice"), [growth(), winners(), stops()]);
showNumbers(
  part("numbers"),
  ["Moves", "Strategy", "Status", ...MEASURES.map((measure) => measure.title), "Board"],
  lengths.flatMap((length, index) =>
    strategies
      .flatMap((runs) => runs[index] ?? [])
      .map((run) => [
        length,
        nameOf(run),
        run.status,
        ...MEASURES.map(({ field, exact }) => exact(run[field])),
        run.start,
      ]),
  ),
);

/**
 * @param {Measure} measure
 * @returns {ChartDescription}
 */
function describe({ field, tick, exact }) {
  /** @type {(run: Run, index: number) => Point} */
  const point = (run, index) => ({
    x: lengths[index],
    y: run[field],
    isStopped: isStopped(run),
    tip: `${nameOf(run)}, ${counted(lengths[index], "move")}: ${isStopped(run) ? "stopped at " : ""}${exact(run[field])}`,
  });
  return {
    x: {
      scale: linearScale(lengths, { isWhole: true }),
      format: grouped,
      title: "moves in the shortest solution",
    },
    y: { scale: scale.value(strategies.flat().map((run) => run[field])), format: tick },
    marks: (plot) =>
      strategies.map((runs) => series(plot, catalogue.style(runs[0].algo), runs.map(point))),
  };
}

/** Says by what factor one more move multiplies each strategy's work, as a geometric mean. */
function growth() {
  const factors = strategies.flatMap((runs) => {
    const solved = runs.filter(hasLength);
    if (solved.length < 2) return [];
    const [first, last] = [solved[0], lastOf(solved)];
    const factor = (last.expanded / first.expanded) ** (1 / (last.length - first.length));
    return `${factor.toFixed(2)} for ${nameOf(first)}`;
  });
  return (
    factors.length > 0 &&
    `On average, one more move multiplies the boards expanded by ${listed(factors)}.`
  );
}

/** Says which strategy costs least, on the longest solution that at least two of them found. */
function winners() {
  const finishersAt = (/** @type {number} */ length) =>
    strategies.flat().filter((run) => run.length === length);
  const length = lengths.findLast((each) => finishersAt(each).length > 1);
  if (!length) return false;
  const verdicts = MEASURES.map(({ field, exact, best, noise }) => {
    const least = Math.min(...finishersAt(length).map((run) => run[field]));
    const isBest = (/** @type {Run} */ run) =>
      run[field] <= least * (1 + noise) || exact(run[field]) === exact(least);
    const names = finishersAt(length).filter(isBest).map(nameOf);
    return `${listed(names)} ${names.length > 1 ? "tie for" : "has"} ${best} (${exact(least)})`;
  });
  return `Of those that finish at ${counted(length, "move")}, ${verdicts.join("; ")}.`;
}

/** Says which strategies were stopped by a limit, and at what length. */
function stops() {
  const stopped = strategies
    .filter((runs) => isStopped(lastOf(runs)))
    .map((runs) => `${nameOf(runs[0])} at ${counted(lengths[runs.length - 1], "move")}`);
  return (
    stopped.length > 0 &&
    `A limit stopped ${listed(stopped)}. A cross shows only what had been spent by then, not the full cost.`
  );
}
