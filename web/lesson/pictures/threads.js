// Picture 5: speed-up against the width of a level, and over the whole search.

const part = partsOf("threads");
const { cores, shared_from_width, widths, series: measured } = lesson.threads;

/** Narrower levels take too little time to measure. */
const LEAST_WIDTH = 100;
/** Timings this close are a tie. */
const NOISE = 0.05;

// Only the levels that every thread count finished can be compared.
const finished = Math.min(...measured.map(({ seconds }) => seconds.length));
const levels = widths
  .slice(0, finished)
  .map((width, depth) => ({ width, depth }))
  .filter(({ width }) => width >= LEAST_WIDTH);
const timeOf = ({ seconds }) => sum(seconds.slice(0, finished));
const styles = Object.values(STRATEGIES).reverse();
const teams = measured.map((team, index) => ({
  ...team,
  ...styles[(index + 1) % styles.length],
  name: counted(team.threads, "thread"),
  overall: timeOf(measured[0]) / timeOf(team) || 1,
  speedUp: ({ depth }) => measured[0].seconds[depth] / team.seconds[depth],
}));
const rivals = teams.slice(1);

setChildren(part("source"), sourceOf(lesson.threads));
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
  ["Depth", "Boards", ...teams.map((team) => team.name)],
  levels.map(({ width, depth }) => [
    depth,
    grouped(width),
    ...teams.map((team) => duration(team.seconds[depth])),
  ]),
);

function times(speedUp) {
  return `${rounded(speedUp)}×`;
}

/** Shared by both charts. */
function speedUpAxis() {
  const speedUps = rivals.flatMap((team) => [team.overall, ...levels.map(team.speedUp)]);
  return { scale: linearScale([2, 1.1 * Math.max(...speedUps)]), format: times };
}

function describeLevels() {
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

function describeWhole() {
  return {
    detail:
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
  const best = mostBy(rivals, (team) => team.overall);
  const crowded = rivals.at(-1);
  const shared = levels.filter((level) => level.width >= shared_from_width);
  const trials = rivals.flatMap((team) =>
    shared.map((level) => ({ team, level, speedUp: team.speedUp(level) })),
  );
  const worst = trials.length > 0 && leastBy(trials, (trial) => trial.speedUp);
  return [
    best.overall > 1 + NOISE
      ? `The best speed-up is ${times(best.overall)}, with ${best.name} on ${counted(cores, "core")}.`
      : "No number of threads clearly beats one here. Threads need idle cores and wide levels.",
    `Levels of fewer than ${grouped(shared_from_width)} boards stay on one thread, because sharing them ` +
      "would cost more than it saves. Any wobble in the shaded part is noise in the timing.",
    worst &&
      worst.speedUp < 1 - NOISE &&
      `Threads can lose: ${worst.team.name} take ${rounded(1 / worst.speedUp, 2)} times as long as one ` +
        `on the level of ${grouped(worst.level.width)} boards.`,
    crowded.threads > cores &&
      `${crowded.name} have to take turns on ${counted(cores, "core")}, and reach ${times(crowded.overall)}. ` +
        "More threads than cores add no computing power.",
  ];
}
