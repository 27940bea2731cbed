// Picture 6 plays a shortest solution move by move, once on a grid and once on a ring.

import { lastOf } from "shared/arrays.js";
import { html, partsOf, setChildren } from "shared/dom.js";
import { playback } from "shared/playback.js";
import { commandsView } from "shared/words.js";
import { lesson, showNotice, sourceOf } from "lesson/parts.js";

/** @import { Picture, Solution } from "lesson/types.js" */

const part = partsOf("solution");
const { grid_solution, ring_solution } = lesson;
const first = grid_solution.board.is_grid ? "a grid" : "your puzzle";

setChildren(part("charts"), stage(`On ${first}`, grid_solution), stage("On a ring", ring_solution));
showNotice(part("notice"), [
  "A filled tile is in place: the last board has the same label there.",
  setbacks(first.replace(/^a /, "the "), grid_solution),
  setbacks("the ring", ring_solution),
]);

/**
 * Makes the card that plays one solution.
 * @param {string} title
 * @param {Picture & Solution} solution
 */
function stage(title, solution) {
  const { board, path, moves, commands } = solution;
  return html(
    "figure",
    { class: "card" },
    html("h3", {}, title),
    html("p", { class: "source" }, sourceOf(solution)),
    playback(board, path, moves),
    commandsView(commands, "To find a shortest solution:"),
  );
}

/**
 * Says how many moves of a solution reduce the number of tiles that are in place. A player who only
 * ever looks one move ahead would avoid those moves.
 * @param {string} shape What to call the board, as in "the ring".
 * @param {Picture & Solution} solution
 */
function setbacks(shape, { board, path, moves }) {
  const inPlace = path.map(
    (labels) =>
      labels.filter((text, cell) => text !== board.blank && text === lastOf(path)[cell]).length,
  );
  const count = moves.filter((_, index) => inPlace[index + 1] < inPlace[index]).length;
  return count > 0
    ? `On ${shape}, the number of tiles in place falls on ${count} of the ${moves.length} moves: ` +
        "the shortest way can look like a step back."
    : `On ${shape}, no move of the solution lowers the number of tiles in place.`;
}
