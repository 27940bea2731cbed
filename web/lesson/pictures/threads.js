// Picture 5 shows the speed-up of parallel breadth-first search, for each level and for the whole
// search. Speed-up is the time on one thread divided by the time on several. The width of a level is
// the number of boards in it.

import { lastOf, leastBy, mostBy, sum } from "shared/arrays.js";
import { FIXED_MARKS } from "shared/catalogue.js";
import {
  bar,
  chart,
  label,
  linearScale,
  logScale,
  rule,
  series,
  seriesKey,
  slotScale,
} from "shared/chart.js";
import { partsOf, rem, setChildren, svg } from "shared/dom.js";
import { brief, counted, duration, grouped, listed, percent, rounded } from "shared/words.js";
import { NOISE, lesson, showNotice, showNumbers, showSource } from "lesson/parts.js";

/** @import { ChartDescription, Plot } from "shared/chart.js" */
/** @import { LevelTimes } from "lesson/types.js" */

const part = partsOf("threads");
const { cores, shared_from_width, widths, series: measured } = lesson.threads;

/** A level with fewer boards than this is over too quickly to be timed. */
const LEAST_WIDTH = 100;

// Only the levels that every thread count finished can be compared.
const finished = Math.min(...measured.map(({ seconds }) => seconds.length));
const levels = widths
  .slice(0, finished)
  .map((width, depth) => ({ width, depth }))
  .filter(({ width }) => width >= LEAST_WIDTH);
/** The levels that are wide enough to be divided among threads. */
const shared = levels.filter((level) => level.width >= shared_from_width);
/** @param {LevelTimes} times */
const timeOf = ({ seconds }) => sum(seconds.slice(0, finished));
const styles = Object.values(FIXED_MARKS).slice(0, 5).reverse();
/** One entry for each number of threads that was measured, with its style and its speed-ups. */
const teams = measured.map((team, index) => ({
  ...team,
  ...styles[(index + 1) % styles.length],
  name: counted(team.threads, "thread"),
  overall: timeOf(measured[0]) / timeOf(team) || 1,
  speedUp: (/** @type {{ depth: number }} */ { depth }) =>
    measured[0].seconds[depth] / team.seconds[depth],
}));
/** The entries with more than one thread. */
const rivals = teams.slice(1);

showSource(part, lesson.threads);
if (rivals.length === 0) {
  showNotice(part("notice"), [
    "This page was made with --threads 1, so there is nothing to compare.",
  ]);
} else if (levels.length === 0) {
  showNotice(part("notice"), [
    "A limit stopped the runs before any level was wide enough to time.",
  ]);
} else {
  setChildren(part("legend"), rivals.map(seriesKey));
  setChildren(
    part("charts"),
    chart("Speed-up of each level", describeLevels).element,
    chart("Speed-up of the whole search", describeWhole).element,
  );
  showNotice(part("notice"), observations());
}
showNumbers(
  part("numbers"),
  [
    "Depth",
    "Boards",
    ...teams.map((team) => team.name),
    ...rivals.map((team) => `Speed-up on ${team.threads}`),
  ],
  levels.map(({ width, depth }) => [
    depth,
    grouped(width),
    ...teams.map((team) => duration(team.seconds[depth])),
    ...rivals.map((team) => times(team.speedUp({ depth }))),
  ]),
);

/** @param {number} speedUp */
function times(speedUp) {
  return `${rounded(speedUp)}×`;
}

/** Returns the y axis. Both charts use the same one, so that they can be compared. */
function speedUpAxis() {
  const speedUps = rivals.flatMap((team) => [team.overall, ...levels.map(team.speedUp)]);
  return { scale: linearScale([2, 1.1 * Math.max(...speedUps)]), format: times };
}

/** @returns {ChartDescription} */
function describeLevels() {
  /** @type {(plot: Plot, team: (typeof teams)[number]) => SVGElement} */
  const line = (plot, team) =>
    series(
      plot,
      team,
      levels.map((level) => ({
        x: level.width,
        y: team.speedUp(level),
        tip: `${team.name}, ${counted(level.width, "board")}: ${times(team.speedUp(level))}`,
      })),
    );
  return {
    detail: "Below the 1× line, threads lose.",
    x: {
      scale: logScale([shared_from_width, ...levels.map((level) => level.width)]),
      format: brief,
      title: "boards in the level",
    },
    y: speedUpAxis(),
    marks: (plot) => [
      svg("rect", {
        class: "band",
        x: plot.left,
        y: plot.top,
        width: plot.x(shared_from_width) - plot.left,
        height: plot.bottom - plot.top,
      }),
      label("not shared", plot.left + 0.4 * rem(), plot.bottom - 0.5 * rem(), "start"),
      rule("even", plot, 1),
      rivals.map((team) => line(plot, team)),
    ],
  };
}

/** @returns {ChartDescription} */
function describeWhole() {
  return {
    detail:
      (shared.length === 0 ? "No level was shared, so the bars differ only by noise. " : "") +
      `${counted(finished, "level")} on ${counted(cores, "core")}` +
      (finished < widths.length ? "; a limit stopped the rest." : "."),
    x: { scale: slotScale(teams.length), format: (slot) => teams[slot].threads, title: "threads" },
    y: speedUpAxis(),
    marks: (plot) => [
      teams.map((team, slot) =>
        svg(
          "g",
          { style: `fill: var(--${slot === 0 ? "faint" : team.colour})` },
          bar(plot, "", slot, team.overall, duration(timeOf(team)), [0.15, 0.85]),
        ),
      ),
      rule("even", plot, 1),
      teams.map(({ overall }, slot) =>
        label(
          times(overall),
          plot.x(slot),
          plot.y(Math.max(overall, 1)) - 0.4 * rem(),
          "middle",
          "callout",
        ),
      ),
    ],
  };
}

function observations() {
  const narrow =
    `Levels of fewer than ${grouped(shared_from_width)} boards stay on one thread, because sharing them ` +
    "would cost more than it saves. Any wobble in the shaded part is noise in the timing.";
  if (shared.length === 0)
    return [
      "No level that was timed is wide enough to share, so every run did its work on one thread.",
      narrow,
    ];
  const trials = rivals.flatMap((team) =>
    shared.map((level) => ({ team, level, speedUp: team.speedUp(level) })),
  );
  const worst = leastBy(trials, (trial) => trial.speedUp);
  const crowded = lastOf(rivals);
  return [
    ...verdict(),
    narrow,
    amdahl(),
    worst.speedUp < 1 - NOISE &&
      `Threads can lose: ${worst.team.name} take ${rounded(1 / worst.speedUp, 2)} times as long as one ` +
        `on the level of ${grouped(worst.level.width)} boards.`,
    crowded.threads > cores &&
      `${crowded.name} have to take turns on ${counted(cores, "core")}. ` +
        "More threads than cores add no computing power.",
  ];
}

/** Says whether threads speed up the whole search, and from what width they speed up a level. */
function verdict() {
  const onShared = (/** @type {LevelTimes} */ { seconds }) =>
    sum(shared.map(({ depth }) => seconds[depth]));
  // Time that seems to be saved on a level that was not shared is noise, and not the threads' doing.
  const winners = rivals.filter(
    (team) => Math.min(team.overall, onShared(measured[0]) / onShared(team)) > 1 + NOISE,
  );
  const gains = rivals
    .map((team) => ({ team, width: gainsFrom(team) }))
    .filter(({ width }) => width < Infinity);
  const from = listed(gains.map(({ team, width }) => `${team.name} from ${grouped(width)}`));
  if (winners.length === 0)
    return [
      "No number of threads clearly beats one over the whole search. Threads need idle cores and wide levels.",
      gains.length > 0 &&
        `Some gain on the widest levels, but too little to show in the whole: ${from}.`,
    ];
  const best = mostBy(winners, (team) => team.overall);
  return [
    `The best speed-up is ${times(best.overall)}, with ${best.name} on ${counted(cores, "core")}.`,
    gains.length > 0
      ? `Threads pay from a width of ${grouped(Math.min(...gains.map(({ width }) => width)))} boards. ` +
        `These beat one thread on every level from some width on: ${from}.`
      : "No number of threads clearly beats one on the widest level, so there is no width from which they always pay.",
  ];
}

/**
 * Returns the least width from which the threads clearly beat one on every level, or Infinity.
 * @param {(typeof teams)[number]} team
 */
function gainsFrom(team) {
  const losses = shared.filter((level) => team.speedUp(level) <= 1 + NOISE);
  const widestLoss = Math.max(0, ...losses.map((level) => level.width));
  return Math.min(...shared.map((level) => level.width).filter((width) => width > widestLoss));
}

/**
 * Applies Amdahl's law, taking the levels that stay on one thread as the serial part of the work.
 */
function amdahl() {
  const [alone] = measured;
  const narrow = alone.seconds
    .slice(0, finished)
    .filter((_, depth) => widths[depth] < shared_from_width);
  const serial = sum(narrow) / timeOf(alone);
  return (
    serial > 0 &&
    `Amdahl's law: work that stays on one thread limits the speed-up. The levels that are not shared take ${percent(serial)} of one thread's time, ` +
      `so dividing the rest among ${counted(cores, "core")} gives ${times(1 / (serial + (1 - serial) / cores))}, and among any number at most ${times(1 / serial)}.`
  );
}
