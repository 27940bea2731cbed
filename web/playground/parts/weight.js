// Section 4: A*'s weight, and what it does to the path's length and to the work.

import { FIXED_MARKS } from "shared/catalogue.js";
import { chart, linearScale, logScale, series } from "shared/chart.js";
import { html, partsOf, setChildren, svg } from "shared/dom.js";
import { brief, counted, grouped, isStopped } from "shared/words.js";
import { address } from "playground/parts/address.js";
import { FIRST_EXPANSIONS, outcomeOf } from "playground/parts/runs.js";

/** @import { Engine } from "playground/parts/engine.js" */

const FIRST_WEIGHTS = [1, 1.5, 2, 3, 5];

/**
 * @param {Engine} engine
 * @returns {(setUp: SetUp) => void} Starts on another board.
 */
export function weightSection(engine) {
  const part = partsOf("weight");
  const slider = part("slider");
  /** @type {Map<number, Run>} */
  const runs = new Map();
  /** @type {SetUp} */
  let setUp;
  const charts = [
    chart("Moves in the path", () =>
      describe("length", (values) => linearScale(values, { isWhole: true })),
    ),
    chart("Boards expanded", () => describe("expanded", logScale)),
  ];
  setChildren(
    part("charts"),
    charts.map((each) => each.element),
  );

  /**
   * @param {"length" | "expanded"} field
   * @param {(values: number[]) => object} scale
   */
  function describe(field, scale) {
    const points = [...runs.values()]
      .filter((run) => run[field] != null)
      .sort((one, other) => one.weight - other.weight)
      .map((run) => ({
        x: run.weight,
        y: run[field],
        isStopped: isStopped(run),
        tip: `W = ${run.weight}: ${grouped(run[field])}`,
      }));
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

  /** @param {string} [error] */
  function show(error) {
    const run = runs.get(slider.valueAsNumber);
    const result = run
      ? `${outcomeOf(run)} It expanded ${counted(run.expanded, "board")}.`
      : (error ?? "Searching…");
    setChildren(
      part("result"),
      html("b", {}, `W = ${slider.value}`),
      `, with “${setUp.catalogue.heuristic(setUp.plain, setUp.board).title}”. ${result}`,
    );
    charts.forEach((each) => each.draw());
  }

  /**
   * @param {number} weight
   * @param {string} asker
   */
  async function run(weight, asker) {
    const search = {
      algo: "astar",
      heuristic: setUp.plain,
      weight,
      max_expanded: FIRST_EXPANSIONS,
    };
    const { answer, error } = await engine.ask(asker, {
      task: "search",
      ...setUp.request,
      ...search,
    });
    if (answer) runs.set(weight, answer.record);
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
    slider.value = address.read().weight ?? 1;
    for (const weight of new Set([slider.valueAsNumber, ...FIRST_WEIGHTS]))
      run(weight, `A* with W = ${weight}`);
    show();
  };
}
