// Section 5: exercises on the board. The engine sets them and marks them.

import { smallBoard } from "shared/board.js";
import { button, html, partsOf, setChildren } from "shared/dom.js";
import { costsView, inProse } from "shared/words.js";
import { onSubmit } from "playground/parts/forms.js";

/** @import { Engine } from "playground/parts/engine.js" */

const SECONDS_TO_MARK = 20;

/**
 * @param {{ quick: Engine, slow: Engine }} engines
 * @param {SetUp} setUp
 */
export function showExercises({ quick, slow }, setUp) {
  const { board, catalogue, request, plain } = setUp;

  /**
   * @param {string} kind
   * @param {string} title
   * @param {string} task
   * @param {?(question: any, answer: (text: string) => void) => Child} draw
   */
  function exercise(kind, title, task, draw) {
    const [area, verdict] = [
      html("div", { class: "question" }),
      html("p", { class: "mark", "aria-live": "polite" }),
    ];
    const isSetByEngine = kind !== "path";
    let number = 1;

    /** @param {string} text */
    async function answer(text) {
      const marking = {
        task: "mark",
        kind,
        number,
        answer: text,
        timeout: SECONDS_TO_MARK,
        ...request,
      };
      const { answer: mark, error } = await (isSetByEngine ? quick : slow).ask(
        `Marking “${title}”`,
        marking,
      );
      verdict.className = mark?.is_right ? "mark right" : "mark";
      verdict.textContent =
        error ?? `${mark.is_right ? "Right" : "Not yet"}: ${inProse(mark.reason)}.`;
    }

    async function ask() {
      const reply = isSetByEngine
        ? await quick.ask(title, { task: "question", kind, number, ...request })
        : {};
      verdict.textContent = "";
      setChildren(
        area,
        reply.error
          ? html("p", { class: "detail" }, `${reply.error}.`)
          : draw(reply.answer, answer),
      );
    }

    ask();
    const another = button("Another", () => {
      number++;
      ask();
    });
    return html(
      "div",
      { class: "card exercise", id: kind },
      html("h3", {}, title),
      html("p", { class: "detail" }, task),
      area,
      verdict,
      isSetByEngine && another,
    );
  }

  setChildren(
    partsOf("exercises")("charts"),
    exercise(
      "estimate",
      "Work out h",
      `The heuristic ${catalogue.heuristic(plain, board).description}. What is h for this board?`,
      (question, answer) => [smallBoard(board, question.board), answerForm("h", answer)],
    ),
    exercise(
      "next",
      "Predict the next board",
      "These boards wait on A*'s open list. Which does it expand next?",
      ({ open }, answer) =>
        html(
          "ul",
          { class: "boards" },
          open.map((/** @type {TreeNode} */ node) => {
            const choose = button("", () => answer(node.board));
            setChildren(choose, smallBoard(board, node.board), html("span", {}, costsView(node)));
            return html("li", {}, choose);
          }),
        ),
    ),
    exercise(
      "path",
      "Find a shortest path",
      `Write the moves${board.is_grid ? ", as tiles or as directions," : ""} that lead to the goal.`,
      (_, answer) => [smallBoard(board, board.start), answerForm("Moves", answer)],
    ),
  );
}

/**
 * @param {string} title
 * @param {(text: string) => void} answer
 */
function answerForm(title, answer) {
  const input = html("input", { size: 14, spellcheck: false });
  const form = html(
    "form",
    { autocomplete: "off" },
    html("label", {}, title, input),
    html("button", {}, "Check"),
  );
  onSubmit(form, () => answer(input.value));
  return form;
}
