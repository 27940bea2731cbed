// Picture 6: a shortest solution played out, on a grid and on a ring.

import { html, partsOf, setChildren } from "shared/dom.js";
import { playback } from "shared/playback.js";
import { commandsView } from "shared/words.js";
import { lesson, showNotice, sourceOf } from "lesson/parts.js";

const part = partsOf("solution");
const { grid_solution, ring_solution } = lesson;
const first = grid_solution.board.is_grid ? "a grid" : "your puzzle";

setChildren(part("charts"), stage(`On ${first}`, grid_solution), stage("On a ring", ring_solution));
showNotice(part("notice"), [
  "A filled tile is in place: the last board has the same label there.",
  setbacks(first.replace(/^a /, "the "), grid_solution),
  setbacks("the ring", ring_solution),
]);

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

/** How often the solution leaves fewer tiles in place, which a greedy player would never do. */
function setbacks(shape, { board, path, moves }) {
  const inPlace = path.map(
    (labels) =>
      labels.filter((text, cell) => text !== board.blank && text === path.at(-1)[cell]).length,
  );
  const count = moves.filter((_, index) => inPlace[index + 1] < inPlace[index]).length;
  return count > 0
    ? `On ${shape}, the number of tiles in place falls on ${count} of the ${moves.length} moves: ` +
        "the shortest way can look like a step back."
    : `On ${shape}, no move of the solution lowers the number of tiles in place.`;
}
