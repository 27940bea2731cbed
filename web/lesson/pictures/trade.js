// Picture 7 plots the length of a path against the time taken to find it, for strategies that do not
// promise a shortest path.

import { leastBy } from "shared/arrays.js";
import { chart, countScale, logScale, pointLabels, series, seriesKey } from "shared/chart.js";
import { partsOf, setChildren } from "shared/dom.js";
import { counted, duration, grouped, hasLength, listed } from "shared/words.js";
import { catalogue, lesson, nameOf, showNotice, showNumbers, showSource } from "lesson/parts.js";

/** @import { ChartDescription } from "shared/chart.js" */
/** @import { Run, RunWithLength } from "shared/types.js" */

const part = partsOf("trade");
const { runs, board } = lesson.trade;

const found = runs.filter(hasLength);
const algorithms = [...new Set(found.map((run) => run.algo))];

/** @param {Run} run */
const settingOf = ({ weight, width }) =>
  weight ? `W = ${weight}` : width ? `width ${grouped(width)}` : "";
/** @param {Run} run */
const fullName = (run) => nameOf(run) + (settingOf(run) && ` with ${settingOf(run)}`);

showSource(part, lesson.trade, runs[0].heuristic);
if (found.length > 0) {
  setChildren(
    part("legend"),
    algorithms.map((algo) => seriesKey(catalogue.style(algo))),
  );
  setChildren(part("charts"), chart("Moves over the shortest", describe).element);
}
showNotice(part("notice"), observations());
showNumbers(
  part("numbers"),
  ["Strategy", "Status", "Moves", "Boards expanded", "Time"],
  runs.map((run) => [
    fullName(run),
    run.status,
    run.length ?? "",
    grouped(run.expanded),
    duration(run.seconds),
  ]),
);

/** @returns {ChartDescription} */
function describe() {
  /** @param {RunWithLength} run */
  const point = (run) => ({
    x: run.seconds,
    y: run.length - board.length,
    text: settingOf(run),
    tip: `${fullName(run)}: ${counted(run.length, "move")} in ${duration(run.seconds)}`,
  });
  const points = found.map(point);
  return {
    detail: `The shortest has ${counted(board.length, "move")}. Each line joins the settings of one strategy.`,
    x: { scale: logScale(points.map(({ x }) => x)), format: duration, title: "time" },
    y: { scale: countScale(points.map(({ y }) => y)), format: (extra) => `+${grouped(extra)}` },
    marks: (plot) => [
      algorithms.map((algo) =>
        series(plot, catalogue.style(algo), found.filter((run) => run.algo === algo).map(point)),
      ),
      pointLabels(plot, points),
    ],
  };
}

function observations() {
  const lost = runs.filter((run) => run.length == null);
  const longer = found.filter((run) => run.length > board.length);
  const shortest = found.filter((run) => run.length === board.length);
  /** @param {RunWithLength[]} some */
  const quickest = (some) => {
    const run = leastBy(some, (each) => each.seconds);
    return `${fullName(run)} takes the least time: ${counted(run.length, "move")} in ${duration(run.seconds)}`;
  };
  return [
    shortest.length > 0 && `Of the runs that find a shortest path, ${quickest(shortest)}.`,
    longer.length > 0 && `Of those that find a longer one, ${quickest(longer)}.`,
    found.length > 0 &&
      longer.length === 0 &&
      "On this board, every path that is found is a shortest one.",
    "With an admissible h, weighted A*'s path is at most W times the shortest. Greedy and beam search promise nothing.",
    ...[...new Set(lost.map((run) => run.reason))].map((reason) => {
      const names = lost.filter((run) => run.reason === reason).map(fullName);
      return `No path came from ${listed(names)}, because ${reason}.`;
    }),
  ];
}
