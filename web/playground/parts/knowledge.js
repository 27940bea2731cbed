// What the game knows of the way from each board to the goal, and how it words the player's score.

import { amount, counted, inProse } from "shared/words.js";

/** @import { Run } from "shared/types.js" */
/** @import { Move } from "playground/types.js" */

/**
 * @typedef {object} Way
 * @property {number} left The cost of the best known path to the goal, or Infinity if there is no path.
 * @property {boolean} isProved Whether no path costs less.
 * @property {string} [next] The next board on that path.
 */

/** Two costs that differ by less are equal, since sums of decimals are not exact. */
const TOLERANCE = 1e-9;

export class Knowledge {
  /** @type {Map<string, Way>} The key is a board's text. */
  #ways = new Map();
  /** @type {Run | undefined} The search from the start, once one has ended. */
  fromStart;

  /**
   * @param {string} start
   * @param {boolean} hasCosts
   */
  constructor(start, hasCosts) {
    this.start = start;
    this.hasCosts = hasCosts;
  }

  /** @param {string} board */
  wayFrom(board) {
    return this.#ways.get(board);
  }

  /**
   * @param {string} board
   * @param {Way} way
   */
  #offer(board, way) {
    const known = this.#ways.get(board);
    if (!known || (!known.isProved && (way.isProved || way.left < known.left)))
      this.#ways.set(board, way);
  }

  /**
   * Records the way from every board on the path that a search from `board` found.
   * @param {string} board
   * @param {Run} run
   * @param {number[]} costs The cost of each move of the path.
   */
  learn(board, run, costs) {
    if (board === this.start) this.fromStart = run;
    if (run.status === "unsolvable") this.#offer(board, { left: Infinity, isProved: true });
    const path = run.path ?? [];
    for (let [at, left] = [path.length - 1, 0]; at >= 0; left += costs[--at])
      this.#offer(path[at], { left, isProved: run.status === "solved", next: path[at + 1] });
  }

  /**
   * Records the best way from `board` through a neighbour, which is often the board before it.
   * @param {string} board
   * @param {Move[]} moves
   */
  learnFromNeighbours(board, moves) {
    for (const { board: next, cost } of moves) {
      const left = cost + (this.#ways.get(next)?.left ?? Infinity);
      if (left < Infinity) this.#offer(board, { left, isProved: false, next });
    }
  }

  /**
   * Says what the player has spent, and how that compares with the best solution.
   * @param {{ board: string, moves: number, cost: number, isSolved: boolean }} player
   */
  score({ board, moves, cost, isSolved }) {
    const [first, now, best] = [
      this.wayFrom(this.start),
      this.wayFrom(board),
      this.hasCosts ? "cheapest" : "shortest",
    ];
    const size = (/** @type {number} */ left) =>
      this.hasCosts ? `cost ${amount(left)}` : counted(left, "move");
    const spent = counted(moves, "move") + (this.hasCosts ? `, at a cost of ${amount(cost)}` : "");
    const progress = `${isSolved ? "Solved in" : "You have made"} ${spent}.`;
    if (this.fromStart?.status === "unsolvable")
      return `${progress} There is no solution: ${inProse(this.fromStart.reason)}.`;
    if (!first?.isProved) {
      if (isSolved) return `${progress} ${this.#doubt(cost, best)}`;
      const isKnown = now && now.left < Infinity;
      return (
        progress +
        (isKnown
          ? ` A path of ${size(now.left)} is known from here${now.isProved ? "" : `, not proved ${best}`}.`
          : "")
      );
    }
    const told = `${progress} The ${best} solution ${this.hasCosts ? "costs" : "has"} ${amount(first.left)}.`;
    if (!isSolved && !now?.isProved) return told;
    const left = isSolved ? 0 : (now?.left ?? 0);
    const extra = cost + left - first.left;
    if (left === Infinity) return `${told} From here the goal cannot be reached.`;
    if (isSolved)
      return `${told} Yours is ${extra < TOLERANCE ? `a ${best} one` : `${amount(extra)} over`}.`;
    const verdict =
      extra < TOLERANCE ? `so you are on a ${best} path` : `which is ${amount(extra)} over in all`;
    return `${told} From here it ${this.hasCosts ? "costs" : "takes"} ${amount(left)}, ${verdict}.`;
  }

  /**
   * Judges a solution when the best one is not known.
   * @param {number} cost
   * @param {string} best
   */
  #doubt(cost, best) {
    const { cost: found = Infinity, lower_bound = 0 } = this.fromStart ?? {};
    if (cost < lower_bound + TOLERANCE) return `Yours is a ${best} one.`;
    if (found < cost - TOLERANCE)
      return `Yours is not the ${best}: one of ${amount(found)} is known.`;
    return `It is not known whether yours is the ${best}.`;
  }
}
