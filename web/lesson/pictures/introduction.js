// The strategies, what became of the user's board, and where the page was measured.

import { seriesSwatch } from "shared/chart.js";
import { html, partsOf, setChildren } from "shared/dom.js";
import { STRATEGIES, counted, duration, inProse } from "shared/words.js";
import { lesson, sourceOf } from "lesson/parts.js";

const part = partsOf("introduction");

const IDEAS = {
  bfs: "Breadth-first search tries every board one move away, then two, then three.",
  bidir: "The same from the start and from the goal, until the two sides touch.",
  astar: "Always expands the board with the least f, the one that looks most promising.",
  idastar: "Goes depth first while f stays within a bound, then raises the bound and starts over.",
  baestar: "A bidirectional A*. Each side also counts how far the other's heuristic falls short.",
};

setChildren(
  part("strategies"),
  Object.entries(IDEAS).map(([algo, idea]) =>
    html(
      "div",
      { class: "card" },
      html("dt", {}, seriesSwatch(STRATEGIES[algo]), STRATEGIES[algo].name),
      html("dd", {}, idea),
    ),
  ),
);

if (lesson.yours) {
  const { length, is_unsolvable, reason, rules } = lesson.yours;
  const verdict =
    length === null
      ? `${is_unsolvable ? "It has no solution" : "No solution was found"}: ${inProse(reason)}.`
      : `Its shortest solution has ${counted(length, "move")}.`;
  part("terms").after(
    html(
      "p",
      { class: "notice yours" },
      sourceOf({ board: lesson.yours, is_yours: true }),
      `. ${rules.join(" ")} ${verdict} Each picture says whether it shows your board or a standard one.`,
    ),
  );
}

setChildren(
  document.querySelector("footer"),
  `Measured by hopsearch ${lesson.version} on ${lesson.machine}. `,
  `Each timed run was allowed ${duration(lesson.run_limit_seconds)}. `,
  "Times depend on the machine and on what else it was doing; the counts of a finished search do not.",
);
