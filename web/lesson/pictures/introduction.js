// Fills in the top and the bottom of the lesson: a card for each strategy, the result for the user's
// board, and the machine on which the measurements were made.

import { seriesSwatch } from "shared/chart.js";
import { findElement, html, partsOf, setChildren } from "shared/dom.js";
import { counted, duration, inProse } from "shared/words.js";
import { catalogue, lesson, sourceOf } from "lesson/parts.js";

const part = partsOf("introduction");

// The strategies that the lesson compares are the ones that run in the race.
setChildren(
  part("strategies"),
  lesson.race.runners.map(({ algo }) =>
    html(
      "div",
      { class: "card" },
      html("dt", {}, seriesSwatch(catalogue.style(algo)), catalogue.strategy(algo).title),
      html("dd", {}, catalogue.strategy(algo).description),
    ),
  ),
);

if (lesson.yours) {
  const { length, is_unsolvable, reason, rules } = lesson.yours;
  const verdict =
    length === null
      ? `${is_unsolvable ? "It has no solution" : "No solution was found"}: ${inProse(reason ?? "")}.`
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
  findElement("footer", HTMLElement),
  `Measured by hopsearch ${lesson.version} on ${lesson.machine}. `,
  `Each timed run was allowed ${duration(lesson.run_limit_seconds)}. `,
  "Times depend on the machine and on what else it was doing; the counts of a finished search do not.",
);
