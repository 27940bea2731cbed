// Runs weighted A* with several weights, and plots the cost of the path and the number of
// boards expanded against the weight.

import { FIXED_MARKS } from "shared/catalogue.js";
import { chart, linearScale, logScale, series } from "shared/chart.js";
import { button, findElement, html, partsOf, setChildren, svg } from "shared/dom.js";
import { brief, counted, grouped, isStopped } from "shared/words.js";
import { address } from "playground/parts/address.js";
import { FIRST_EXPANSIONS, isPaused, outcomeOf } from "playground/parts/runs.js";

/** @import { ChartDescription, Scale } from "shared/chart.js" */
/** @import { Engine } from "playground/parts/engine.js" */
/** @import { SearchResult, SetUp } from "playground/types.js" */

/** These weights are run for every new board, so that the charts have points from the beginning. */
const FIRST_WEIGHTS = [1, 1.5, 2, 3, 5];

/**
 * @param {Engine} engine
 * @returns {(setUp: SetUp) => void} A function that clears the charts and starts on a new board.
 */
export function weightSection(engine) {
  const part = partsOf("weight");
  const slider = findElement("#weight .slider", HTMLInputElement);
  /** @type {Map<number, SearchResult>} The finished run for each weight. */
  const runs = new Map();
  /** @type {SetUp} */
  let setUp;
  const charts = [
    chart("Cost of the path", () =>
      describe("cost", (values) => linearScale(values, { isWhole: true })),
    ),
    chart("Boards expanded", () => describe("expanded", logScale)),
  ];
  setChildren(
    part("charts"),
    charts.map((each) => each.element),
  );

  /**
   * @param {"cost" | "expanded"} field The number to plot.
   * @param {(values: number[]) => Scale} scale
   * @returns {ChartDescription}
   */
  function describe(field, scale) {
    const points = [...runs]
      .sort(([one], [other]) => one - other)
      .flatMap(([weight, { record: run }]) => {
        const y = run[field];
        if (y == null) return [];
        return { x: weight, y, isStopped: isStopped(run), tip: `W = ${weight}: ${grouped(y)}` };
      });
    return {
      detail: points.some((point) => point.isStopped) && "A cross is a run that was stopped.",
      x: {
        scale: linearScale([Number(slider.max)], { isWhole: true }),
        format: grouped,
        title: "weight W",
      },
      y: { scale: scale([1, ...points.map((point) => point.y)]), format: brief },
      marks: (plot) => [
        svg("path", {
          class: "even",
          d: `M${plot.x(slider.valueAsNumber)},${plot.top}V${plot.bottom}`,
        }),
        series(plot, FIXED_MARKS.astar, points),
      ],
    };
  }

  /**
   * Shows the result for the slider's weight, and redraws the charts.
   * @param {string} [error]
   */
  function show(error) {
    const run = runs.get(slider.valueAsNumber);
    const result = run
      ? `${outcomeOf(run)} It expanded ${counted(run.record.expanded, "board")}.`
      : (error ?? "Searching…");
    setChildren(
      part("result"),
      html("b", {}, `W = ${slider.value}`),
      `, with “${setUp.catalogue.heuristic(setUp.plain, setUp.board).title}”. ${result} `,
      run && isPaused(run.record, FIRST_EXPANSIONS) && button("Search on", searchOn),
      !run && error && button("Run again", searchOn),
    );
    charts.forEach((each) => each.draw());
  }

  /** Runs the slider's weight with no limit. */
  function searchOn() {
    runs.delete(slider.valueAsNumber);
    slider.focus();
    run(slider.valueAsNumber, `A* with W = ${slider.value}`, null);
    show();
  }

  /**
   * @param {number} weight
   * @param {string} asker
   * @param {number | null} most The most boards that it may expand.
   */
  async function run(weight, asker, most = FIRST_EXPANSIONS) {
    const search = {
      algo: "astar",
      heuristic: setUp.plain,
      weight,
      max_expanded: most,
    };
    const { answer, error } = await engine.ask(asker, {
      task: "search",
      ...setUp.request,
      ...search,
    });
    if (answer) runs.set(weight, answer);
    show(error);
  }

  slider.addEventListener("input", () => {
    if (!runs.has(slider.valueAsNumber)) run(slider.valueAsNumber, "Weighted A*");
    show();
  });
  slider.addEventListener("change", () => address.write({ weight: slider.value }));

  return (next) => {
    setUp = next;
    runs.clear();
    slider.value = address.read().weight ?? "1";
    for (const weight of new Set([slider.valueAsNumber, ...FIRST_WEIGHTS]))
      run(weight, `A* with W = ${weight}`);
    show();
  };
}
