// Three exercises on the current board. The engine writes the questions and marks the
// answers.

import { smallBoard } from "shared/board.js";
import { button, html, partsOf, setChildren } from "shared/dom.js";
import { costsView, inProse } from "shared/words.js";
import { onSubmit } from "playground/parts/forms.js";

/** @import { Child } from "shared/dom.js" */
/** @import { Engines } from "playground/parts/engine.js" */
/** @import { Question, Reply, SetUp } from "playground/types.js" */

const SECONDS_TO_MARK = 20;

/**
 * @param {Engines} engines
 * @param {SetUp} setUp
 */
export function showExercises({ quick, game }, setUp) {
  const { board, catalogue, request, plain, has_costs } = setUp;

  /**
   * Makes the card of one exercise.
   * @param {"estimate" | "next" | "path"} kind
   * @param {string} title
   * @param {string} task The instructions for the student.
   * @param {(question: Question, answer: (text: string) => void) => Child} draw Draws a question,
   *   with controls that call `answer` with the student's answer.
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
      const { answer: mark, error } = await (isSetByEngine ? quick : game).ask(
        `Marking “${title}”`,
        { task: "mark", kind, number, answer: text, timeout: SECONDS_TO_MARK, ...request },
      );
      verdict.className = mark?.is_right ? "mark right" : "mark";
      verdict.textContent = mark
        ? `${mark.is_right ? "Right" : "Not yet"}: ${inProse(mark.reason)}.`
        : error;
    }

    async function ask() {
      /** @type {Reply<Question>} */
      const reply = isSetByEngine
        ? await quick.ask(title, { task: "question", kind, number, ...request })
        : { answer: {} };
      verdict.textContent = "";
      setChildren(
        area,
        reply.answer
          ? draw(reply.answer, answer)
          : html("p", { class: "detail" }, `${reply.error}.`),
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
      `The heuristic ${catalogue.heuristic(plain, board).description}${has_costs ? ", with each move at its cost" : ""}. What is h for this board?`,
      (question, answer) => [
        question.board && smallBoard(board, question.board),
        answerForm("h", answer),
      ],
    ),
    exercise(
      "next",
      "Predict the next board",
      "These boards wait on A*'s open list. Which does it expand next?",
      ({ open = [] }, answer) =>
        html(
          "ul",
          { class: "boards" },
          open.map((node) => {
            const choose = button("", () => answer(node.board));
            setChildren(choose, smallBoard(board, node.board), html("span", {}, costsView(node)));
            return html("li", {}, choose);
          }),
        ),
    ),
    exercise(
      "path",
      `Find a ${has_costs ? "cheapest" : "shortest"} path`,
      `Write the moves${board.is_grid ? ", as tiles or as directions," : ""} that lead to the goal.`,
      (_, answer) => [smallBoard(board, board.start), answerForm("Moves", answer)],
    ),
  );
}

/**
 * Makes a text box with a Check button.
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
