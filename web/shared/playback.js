// A path, played out on its board.

import { boardView } from "shared/board.js";
import { Player } from "shared/controls.js";
import { html } from "shared/dom.js";

/**
 * @param {Drawing} board
 * @param {string[][]} path
 * @param {string[]} moves
 */
export function playback(board, path, moves) {
  const view = boardView({ ...board, labels: path[0] }, path.at(-1));
  const names = moves.map((name) => html("span", {}, name));
  let current = null;
  const player = new Player({
    noun: "Move",
    last: moves.length,
    // A long path still ends within a minute.
    perSecond: () => Math.max(2.2, moves.length / 60),
    onChange() {
      view.show(path[player.position]);
      current?.removeAttribute("aria-current");
      current = names[player.position - 1];
      current?.setAttribute("aria-current", true);
    },
  });
  const list = html(
    "p",
    { class: "moves" },
    "Moves: ",
    names.map((name) => [name, " "]),
  );
  return html("div", { class: "playback" }, view.element, player.element, list);
}
