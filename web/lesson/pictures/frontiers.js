// Picture 2 compares the levels that breadth-first search reaches with those that bidirectional
// search reaches. A level is the set of boards at one depth, and is drawn as a bar.

import { sum } from "shared/arrays.js";
import { bar, barKey, chart, label, linearScale, logScale, slotScale } from "shared/chart.js";
import { Player, choice } from "shared/controls.js";
import { html, partsOf, rem, setChildren } from "shared/dom.js";
import { brief, counted, grouped, isStopped, listed, rounded } from "shared/words.js";
import { lesson, showNotice, showNumbers, showSource } from "lesson/parts.js";

/** @import { ChartDescription, Plot } from "shared/chart.js" */
/** @import { Level, Run } from "shared/types.js" */

const part = partsOf("frontiers");
const { counts, one_ended, two_ended, board } = lesson.frontiers;
const { length } = board;

const redraw = () => charts.forEach((each) => each.draw());
const scale = choice(
  "Scale",
  {
    Linear: (/** @type {number[]} */ values) => linearScale(values, { isWhole: true }),
    Log: logScale,
  },
  redraw,
);
const player = new Player({
  noun: "Depth",
  last: length,
  position: length,
  perSecond: () => 2.5,
  onChange: redraw,
});
const charts = [
  chart("From one end", () => describe(one_ended, 1)),
  chart("From both ends: bidirectional", () => describe(two_ended, 2)),
];

showSource(part, lesson.frontiers);
setChildren(part("controls"), player.element, scale.element);
setChildren(
  part("legend"),
  barKey("unvisited", "all boards this far from the start"),
  barKey("forward", "levels finished from the start"),
  barKey("backward", "levels finished from the goal"),
);
setChildren(
  part("charts"),
  charts.map((each) => each.element),
);
showNotice(part("notice"), observations());
showNumbers(
  part("numbers"),
  ["Moves from the start", "All boards", "One end", "Both ends: from the start", "from the goal"],
  counts.map((count, slot) => [
    slot,
    grouped(count),
    reachedAt(one_ended, "forward", slot),
    reachedAt(two_ended, "forward", slot),
    reachedAt(two_ended, "backward", slot),
  ]),
);

/**
 * Returns a level's place on the x axis. Levels from the goal are counted from the right.
 * @param {Level} level
 */
function slotOf({ side, depth }) {
  return side === "forward" ? depth : length - depth;
}

/**
 * Returns the text of a table cell: how many boards one side of a run reached at this place.
 * @param {Run} run
 * @param {Level["side"]} side
 * @param {number} slot
 */
function reachedAt(run, side, slot) {
  const level = run.levels.find((each) => each.side === side && slotOf(each) === slot);
  return level ? grouped(level.states) : "";
}

/**
 * @param {Run} run
 * @param {1 | 2} ends How many ends the search starts from. Each has a level at depth 0.
 * @returns {ChartDescription}
 */
function describe(run, ends) {
  const levels = run.levels.slice(0, ends + player.position);
  const widths = [...counts, ...two_ended.levels.map((level) => level.states)];
  const isOver = ends + player.position > run.levels.length;
  // A level has been expanded once its side has a deeper one.
  const isExpanded = (/** @type {Level} */ { side, depth }) =>
    levels.some((other) => other.side === side && other.depth > depth);
  const expanded = sum(levels.filter(isExpanded).map((level) => level.states));
  /** @type {(plot: Plot, level: Level) => SVGElement} */
  const levelBar = (plot, level) =>
    bar(
      plot,
      level.side,
      slotOf(level),
      level.states,
      `${counted(level.states, "board")} at depth ${level.depth}`,
    );
  /** @type {(plot: Plot, slot: number) => SVGElement} */
  const meetingLabel = (plot, slot) => {
    const nearby = levels.filter((level) => Math.abs(slotOf(level) - slot) <= 1);
    const top = plot.y(Math.max(...nearby.map((level) => level.states)));
    return label("they meet", plot.x(slot), top - 0.4 * rem(), "middle", "callout");
  };
  return {
    detail: [
      html("b", {}, grouped(isOver ? run.expanded : expanded)),
      " boards expanded",
      isStopped(run) && `; stopped, as ${run.reason}`,
    ],
    x: { scale: slotScale(length + 1), format: grouped, title: "moves from the start" },
    y: { scale: scale.value(widths), format: brief },
    marks: (plot) => [
      counts.map((count, slot) =>
        bar(plot, "unvisited", slot, count, `${counted(count, "board")} at depth ${slot}`),
      ),
      levels.map((level) => levelBar(plot, level)),
      isOver && run.meeting != null && meetingLabel(plot, run.meeting),
    ],
  };
}

function observations() {
  const saving = one_ended.expanded / two_ended.expanded;
  const verdict =
    saving >= 1.1 ? `${rounded(saving, 2)} times fewer` : "no real saving on this board";
  return [
    !isStopped(one_ended) &&
      !isStopped(two_ended) &&
      `To find ${length} moves, one end expands ${grouped(one_ended.expanded)} boards and two ends ` +
        `expand ${grouped(two_ended.expanded)}: ${verdict}.`,
    shape(),
    "Try the log scale. Wherever the bars climb in a straight line, each move multiplies the boards " +
      "by the same factor, and half the depth takes only about the square root of the work.",
  ];
}

/** Says which level is the widest, and whether the levels after it shrink. */
function shape() {
  if (counts.length <= length)
    return `A limit stopped the count of all boards at depth ${counts.length - 1}.`;
  const widest = counts.indexOf(Math.max(...counts));
  const peak = `The levels are widest at depth ${widest}, with ${counted(counts[widest], "board")}.`;
  const after = counts.map((_, depth) => depth).slice(widest + 1);
  const rises = after.filter((depth) => counts[depth] > counts[depth - 1]);
  const end = `${grouped(counts[length])} at the goal's depth`;
  if (widest === length) return `${peak} That is the goal's depth, so they have yet to shrink.`;
  if (after.every((depth) => counts[depth] === counts[widest]))
    return `${peak} They stay as wide up to the goal.`;
  if (rises.length > 0) {
    const depths = `${rises.length > 1 ? "depths" : "depth"} ${listed(rises.map(String))}`;
    return `${peak} After that they fall and rise, growing again at ${depths}, and there are ${end}.`;
  }
  return `${peak} After that they shrink, to ${end}, as more moves lead to boards already seen.`;
}
