// Two searches of one problem, side by side, with one stepper for both.

import { Player } from "shared/controls.js";
import { partsOf, setChildren } from "shared/dom.js";
import { Side } from "playground/parts/side.js";

/** @import { Engine } from "playground/parts/engine.js" */
/** @import { SideOptions } from "playground/parts/side.js" */
/** @import { Problem } from "playground/types.js" */

/** With `spreads`, the longer search plays in about this long. */
const SECONDS_TO_PLAY = 8;

/**
 * @param {string} id The id of the view.
 * @param {Engine} engine
 * @param {SideOptions[]} options
 * @param {boolean} spreads Whether the searches are first shown at their end, and play quickly.
 * @returns {(problem: Problem) => void} A function that starts both on a new problem.
 */
export function sideBySide(id, engine, options, spreads = false) {
  let staysAtEnd = spreads;
  /** @type {Player} */
  const player = new Player({
    noun: "Step",
    last: 0,
    perSecond: () => (spreads ? Math.max(1.5, player.last / SECONDS_TO_PLAY) : 3),
    onChange() {
      staysAtEnd = spreads && player.position === player.last;
      options.forEach(({ display }) => display.showStep(player.position));
    },
  });

  /** Fits the stepper to the results. A search that is still running must not move it. */
  function resize() {
    const kept = sides.some((side) => side.isSearching) ? player.last : 0;
    const last = Math.max(kept, ...options.map(({ display }) => display.steps));
    player.resize(last, staysAtEnd ? last : player.position);
  }

  const sides = options.map((each) => new Side(engine, each, resize));
  setChildren(partsOf(id)("stepper"), player.element);
  setChildren(
    partsOf(id)("sides"),
    sides.map((side) => side.element),
  );
  return (problem) => {
    options.forEach(({ display }) => display.setResult(undefined));
    player.reset(0);
    sides.forEach((side) => side.start(problem));
  };
}
