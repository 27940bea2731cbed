// Picture 6: a shortest solution played out, on a grid and on a ring.

const part = partsOf("solution");
const { grid_solution, ring_solution } = lesson;

setChildren(part("charts"), stage("On a grid", grid_solution), stage("On a ring", ring_solution));
showNotice(part("notice"), [
  "A filled tile is in place: the last board has the same label there.",
  setbacks("grid", grid_solution),
  setbacks("ring", ring_solution),
]);

function stage(title, solution) {
  const { board, path, moves } = solution;
  const view = boardView(board, path.at(-1));
  const names = moves.map((name) => html("span", {}, name));
  const player = new Player({
    noun: "Move",
    last: moves.length,
    perSecond: () => 2.2,
    onChange() {
      view.show(path[player.position]);
      names.forEach((name, index) =>
        name.setAttribute("aria-current", index === player.position - 1),
      );
    },
  });
  return html(
    "figure",
    { class: "card" },
    html("h3", {}, title),
    html("p", { class: "source" }, sourceOf(solution)),
    view.element,
    player.element,
    html(
      "p",
      { class: "moves" },
      "Moves: ",
      names.map((name) => [name, " "]),
    ),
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
    ? `On the ${shape}, the number of tiles in place falls on ${count} of the ${moves.length} moves: ` +
        "the shortest way can look like a step back."
    : `On the ${shape}, no move lowers the number of tiles in place.`;
}
