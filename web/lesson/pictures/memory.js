// Picture 4 shows how much memory BFS, A* and IDA* hold as time passes. It also shows IDA*'s passes:
// the depth-first searches that it repeats with a rising bound on f, instead of storing boards.

import { lastOf, sum } from "shared/arrays.js";
import {
  bar,
  barKey,
  chart,
  label,
  linearScale,
  logScale,
  marker,
  series,
  seriesKey,
  slotScale,
  stoppedKey,
} from "shared/chart.js";
import { choice } from "shared/controls.js";
import { html, partsOf, rem, setChildren } from "shared/dom.js";
import {
  brief,
  bytes,
  counted,
  duration,
  grouped,
  inProse,
  isStopped,
  percent,
  rounded,
} from "shared/words.js";
import { catalogue, lesson, nameOf, showNotice, showNumbers, showSource } from "lesson/parts.js";

/** @import { ChartDescription, Plot, Point } from "shared/chart.js" */
/** @import { Run } from "shared/types.js" */
/** @import { SampledRun } from "lesson/types.js" */

const part = partsOf("memory");
const { bfs, board, guided, missing, has_exhaustion_check } = lesson.memory;

// The axes cover the runs of every heuristic, so they stay the same when the reader picks another.
const allRuns = [bfs, ...guided.flatMap(({ astar, idastar }) => [astar, idastar])];
const allPoints = allRuns.flatMap(pointsOf);

const heuristic = choice(
  "Heuristic",
  Object.fromEntries(guided.map((each) => [titleOf(each.heuristic), each])),
  redraw,
);
const scale = choice("Scale", { Log: logScale, Linear: linearScale }, redraw);
const charts = [
  chart("Memory held", describeMemory),
  chart("Boards that IDA* expands in each pass", describePasses),
];

showSource(part, lesson.memory);
setChildren(part("controls"), heuristic.element, scale.element);
setChildren(
  part("legend"),
  shownRuns().map((run) => seriesKey(catalogue.style(run.algo))),
  allRuns.some(isStopped) && stoppedKey(),
  barKey("failed", "pass without a solution"),
  barKey("solved", "pass that found it"),
  guided.some(({ idastar }) => isStopped(idastar)) && barKey("unvisited", "pass that was stopped"),
);
setChildren(
  part("charts"),
  charts.map((each) => each.element),
);
showNotice(part("notice"), observations());
showNumbers(
  part("numbers"),
  ["Strategy", "Heuristic", "Status", "Boards expanded", "Time", "Memory"],
  allRuns.map((run) => [
    nameOf(run),
    run.heuristic ? titleOf(run.heuristic) : "",
    run.status,
    grouped(run.expanded),
    duration(run.seconds),
    bytes(run.peak_bytes),
  ]),
);

/** @param {string} heuristicName */
function titleOf(heuristicName) {
  return catalogue.heuristic(heuristicName, board).title;
}

function redraw() {
  charts.forEach((each) => each.draw());
  showNotice(part("notice"), observations());
}

function shownRuns() {
  return [bfs, heuristic.value.astar, heuristic.value.idastar];
}

/**
 * Returns the points of a run's line: the most memory held so far, after each level and at the end.
 * @param {SampledRun} run
 * @returns {Point[]}
 */
function pointsOf(run) {
  // IDA* reports its memory between passes, when it holds nothing. Its line shows its peak instead.
  let most = run.algo === "idastar" ? run.peak_bytes : 0;
  const samples = [
    ...run.samples.map((sample) => ({ ...sample, isStopped: false })),
    { seconds: run.seconds, bytes: run.peak_bytes, isStopped: isStopped(run) },
  ];
  return samples.map((sample) => {
    most = Math.max(most, sample.bytes);
    const tip = `${nameOf(run)}: ${bytes(most)} after ${duration(sample.seconds)}`;
    return { x: sample.seconds, y: most, isStopped: sample.isStopped, tip };
  });
}

/**
 * Returns the passes of IDA* that found no solution, followed by the pass in which the run ended.
 * The `kind` of a pass is the CSS class of its bar.
 * @param {Run} run
 */
function passesOf(run) {
  const failed = run.levels.map(({ depth, states }) => ({ bound: depth, states, kind: "failed" }));
  const states = run.expanded - sum(failed.map((pass) => pass.states));
  // With lookahead, the last reported pass may itself have found the solution. No pass then follows.
  if (states === 0 && !isStopped(run))
    return failed.with(-1, { ...lastOf(failed), kind: "solved" });
  return [
    ...failed,
    {
      bound: run.length ?? run.lower_bound ?? 0,
      states,
      kind: isStopped(run) ? "unvisited" : "solved",
    },
  ];
}

/** @returns {ChartDescription} */
function describeMemory() {
  // BFS and A* often end close together, so one is named above its line and the other below.
  /** @type {(plot: Plot, run: Run) => SVGElement} */
  const name = (plot, run) => {
    const y = plot.y(run.peak_bytes) + (run.algo === "astar" ? 1.3 : -0.6) * rem();
    return label(nameOf(run), plot.x(run.seconds), y, "middle", "callout");
  };
  // The halved values extend the scale downward, so that the lowest line does not lie on the axis.
  const heights = allPoints.flatMap((point) => [point.y, point.y / 2]);
  return {
    detail: "A mark for each level or pass. IDA* is drawn at its peak.",
    x: {
      scale: scale.value(allPoints.map((point) => point.x)),
      format: duration,
      title: "time since the search began",
    },
    y: { scale: scale.value(heights), format: bytes },
    marks: (plot) => [
      shownRuns().map((run) => series(plot, catalogue.style(run.algo), pointsOf(run))),
      shownRuns().map((run) => name(plot, run)),
    ],
  };
}

/** @returns {ChartDescription} */
function describePasses() {
  const run = heuristic.value.idastar;
  const [passes, allPasses] = [passesOf(run), guided.flatMap(({ idastar }) => passesOf(idastar))];
  const bounds = [...new Set(allPasses.map((pass) => pass.bound))].sort(
    (one, other) => one - other,
  );
  const last = lastOf(passes);
  return {
    detail: [
      html("b", {}, grouped(run.expanded)),
      " in all",
      isStopped(run) && `; stopped, as ${run.reason}`,
    ],
    x: { scale: slotScale(bounds.length), format: (slot) => bounds[slot], title: "bound on f" },
    y: { scale: scale.value(allPasses.map((pass) => pass.states)), format: brief },
    marks: (plot) => [
      passes.map(({ bound, states, kind }) =>
        bar(
          plot,
          kind,
          bounds.indexOf(bound),
          states,
          `${counted(states, "board")} under bound ${bound}`,
        ),
      ),
      isStopped(run) &&
        marker("cross", plot.x(bounds.indexOf(last.bound)), plot.y(last.states), 0.25 * rem()),
    ],
  };
}

function observations() {
  const { estimate, is_pruned, astar, idastar } = heuristic.value;
  const { title, description } = catalogue.heuristic(heuristic.value.heuristic, board);
  const ending = (/** @type {Run} */ run) =>
    `${bytes(run.peak_bytes)}${isStopped(run) ? " before it is stopped" : ""}`;
  const weakest = guided[0].idastar;
  const gain = weakest.expanded / idastar.expanded;
  const exhaustionCheck = has_exhaustion_check
    ? " Nothing proves that this board has a solution, so it also holds a small breadth-first search that could prove the opposite."
    : "";
  return [
    `BFS climbs to ${ending(bfs)}, A* to ${ending(astar)}, and IDA* to ${ending(idastar)}. ` +
      `IDA* holds its path and the boards that wait beside it.${exhaustionCheck}`,
    earlierPasses(idastar),
    `“${title}” ${description}. It puts the start at ${estimate} of the true ${board.length} moves.`,
    idastar.heuristic === "pdb" && "The tables' memory and building time are not shown.",
    is_pruned &&
      "Here IDA* also skips sequences of moves that only repeat others, and looks one bound ahead.",
    idastar === weakest &&
      guided.length > 1 &&
      "Switch the heuristic, and watch what happens to the passes.",
    gain >= 1.1 &&
      !isStopped(weakest) &&
      !isStopped(idastar) &&
      `So IDA* expands ${rounded(gain, 2)} times fewer boards than with “${titleOf(guided[0].heuristic)}”.`,
    ...missing.map(
      ([lacking, reason]) =>
        `“${titleOf(lacking)}”${lacking === "pdb" ? ", the pattern databases," : ""} is missing, because ${inProse(reason)}.`,
    ),
  ];
}

/**
 * Says what share of IDA*'s work went into the passes before the last one.
 * @param {Run} run
 */
function earlierPasses(run) {
  if (isStopped(run))
    return "A limit stopped IDA*, so the share of its work that is repeated is not known.";
  const earlier = passesOf(run).slice(0, -1);
  const share = sum(earlier.map((pass) => pass.states)) / run.expanded;
  return (
    earlier.length > 0 &&
    `IDA* spends ${percent(share)} of its work on ${grouped(earlier.length)} earlier ` +
      `${earlier.length === 1 ? "pass" : "passes"}, and keeps nothing from that but the next bound.`
  );
}
