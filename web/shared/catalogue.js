// The titles, descriptions and chart styles of the strategies and heuristics.
//
// The engine sends the list (see `src/catalogue.rs`), so a new strategy or heuristic needs
// no change here. A name that is missing from the list is shown as it is, and is never an error.

/** @import { CatalogueData, Drawing, StrategyEntry, Wording } from "shared/types.js" */
/** @import { Mark, SeriesStyle } from "shared/chart.js" */

/**
 * The strategies that always get the same colour and marker. Any other strategy gets a spare one.
 * @type {Record<string, Mark>}
 */
export const FIXED_MARKS = {
  bfs: { colour: "vermilion", shape: "circle" },
  bidir: { colour: "orange", shape: "square" },
  astar: { colour: "blue", shape: "triangle" },
  idastar: { colour: "green", shape: "diamond" },
  baestar: { colour: "purple", shape: "wedge" },
  mm: { colour: "orange", shape: "diamond" },
  nbs: { colour: "green", shape: "square" },
  dfs: { colour: "vermilion", shape: "wedge" },
  iddfs: { colour: "green", shape: "wedge" },
  greedy: { colour: "vermilion", shape: "square" },
  beam: { colour: "green", shape: "circle" },
  anytime: { colour: "purple", shape: "diamond" },
};

/** @type {Mark["shape"][]} */
const SHAPES = ["circle", "square", "triangle", "diamond", "wedge"];
const COLOURS = ["blue", "orange", "green", "purple", "vermilion"];

/** The pairs of a colour and a shape that `FIXED_MARKS` does not use. */
const SPARE_MARKS = SHAPES.flatMap((shape) => COLOURS.map((colour) => ({ colour, shape }))).filter(
  ({ colour, shape }) =>
    !Object.values(FIXED_MARKS).some((used) => used.colour === colour && used.shape === shape),
);

export class Catalogue {
  #strategies;
  #heuristics;

  /** @param {CatalogueData} data */
  constructor({ strategies, heuristics }) {
    this.#strategies = new Map(strategies.map((entry) => [entry.name, entry]));
    this.#heuristics = new Map(heuristics.map((entry) => [entry.name, entry]));
  }

  /**
   * Looks up a strategy by the name that `--algo` takes.
   * @param {string} name
   * @returns {StrategyEntry}
   */
  strategy(name) {
    const traits = { has_steps: false, is_anytime: false, holds_one_path: false };
    return this.#strategies.get(name) ?? { name, title: name, description: "", ...traits };
  }

  /** @param {string} name */
  hasHeuristic(name) {
    return this.#heuristics.has(name);
  }

  /**
   * Looks up a heuristic. Its wording can depend on the board: on a grid, `distance` is "Manhattan".
   * @param {string} name
   * @param {Pick<Drawing, "is_grid">} board
   * @returns {Wording}
   */
  heuristic(name, board) {
    const entry = this.#heuristics.get(name);
    if (!entry) return { title: name, description: "estimates the moves that are left" };
    return (board.is_grid && entry.on_grid) || entry;
  }

  /**
   * Returns the title, colour and marker of a strategy's line in a chart.
   * @param {string} name
   * @returns {SeriesStyle}
   */
  style(name) {
    const isFixed = (/** @type {string} */ each) => Object.hasOwn(FIXED_MARKS, each);
    const others = [...this.#strategies.keys(), name].filter((each) => !isFixed(each));
    const mark = isFixed(name)
      ? FIXED_MARKS[name]
      : SPARE_MARKS[others.indexOf(name) % SPARE_MARKS.length];
    return { name: this.strategy(name).title, ...mark };
  }
}
