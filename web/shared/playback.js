// Shows a path on its board, with controls that step through the moves.

import { boardView } from "shared/board.js";
import { Player } from "shared/controls.js";
import { html } from "shared/dom.js";

/** @import { Drawing } from "shared/types.js" */

/**
 * @param {Drawing} board
 * @param {string[][]} path The labels of each board on the path, beginning with the start.
 * @param {string[]} moves The name of each move.
 */
export function playback(board, path, moves) {
  const view = boardView({ ...board, labels: path[0] }, path.at(-1));
  const names = moves.map((name) => html("span", {}, name));
  /** @type {HTMLElement | undefined} The name of the move that was made last. */
  let current;
  const player = new Player({
    noun: "Move",
    last: moves.length,
    // A long path plays faster, so that it ends within a minute.
    perSecond: () => Math.max(2.2, moves.length / 60),
    onChange() {
      view.show(path[player.position]);
      current?.removeAttribute("aria-current");
      current = names[player.position - 1];
      current?.setAttribute("aria-current", "true");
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
