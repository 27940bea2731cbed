// Setting a board up in the playground, and playing it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { PHONE, engine, example } from "./harness.js";
import { boardsIn, open, press, until } from "./playground.js";

const FROGS = readFileSync(example("frogs"), "utf8");
const HARD = { start: "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1" };
const field = (page, board) => page.locator(`.field [aria-label="${board}"]`).waitFor();

/** Runs in the page. It changes each request for a best path before the engine gets it. */
function editBest([changes, delay]) {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    const request = typeof message === "string" && JSON.parse(message);
    if (request.task !== "best") return post.call(this, message);
    window.asked = (window.asked ?? 0) + 1;
    window.release = () => post.call(this, JSON.stringify({ ...request, ...changes }));
    if (!delay) window.release();
  };
}

async function reloadWith(page, changes, delay) {
  await page.addInitScript(editBest, [changes, delay]);
  await page.reload();
  await until(page, ".score", "You have made 0 moves");
}

test("Enter sets a board up, and Back returns to the last one with its file", () =>
  open({ file: FROGS }, async (page) => {
    await page.getByLabel("Puzzle", { exact: false }).first().selectOption("sliding");
    await field(page, "4 5 0 1 2 3");
    await page.getByRole("textbox", { name: "Start" }).fill("1 2/0 3");
    await page.getByRole("textbox", { name: "Start" }).press("Enter");
    await field(page, "1 2 0 3");
    await page.goBack();
    await field(page, "4 5 0 1 2 3");
    await page.goBack();
    await page.locator(".field .tile", { hasText: "W" }).first().waitFor();
    assert.equal(await page.locator("#setup [name=file]").inputValue(), FROGS);
  }));

test("an error is in view and in prose, and the older board is labelled", () =>
  open(
    { file: FROGS },
    async (page) => {
      await until(page, ".score", "You have made");
      await page.getByRole("textbox", { name: "Start" }).fill("`x` y");
      await page.getByRole("textbox", { name: "Start" }).press("Enter");
      await until(page, "#setup .error", "The file can be read, but the Start");
      const { y, height } = await page.locator("#setup .error").boundingBox();
      assert.ok(y >= 0 && y + height <= PHONE.height);
      await press(page, "Two searches");
      await until(page, "#stale", "still those of the last board");
      await press(page, "Maps and graphs");
      await page.getByLabel("Search in").selectOption("edges");
      await page.locator("#map [name=estimates]").fill("nowhere 3");
      await press(page, "Use this text");
      await until(page, "#map > .error", "“nowhere”");
      assert.doesNotMatch(await page.locator("#map > .error").textContent(), /`|--/);
    },
    { viewport: PHONE },
  ));

test("a dealt start does not outlive its puzzle file", () =>
  open({ file: FROGS }, async (page) => {
    await press(page, "Deal");
    await page.waitForFunction(() => location.hash.includes("start="));
    await page
      .locator("#setup [name=file]")
      .fill('start = "b a"\ngoal = "a b"\nmoves = { swap = [1, 0] }');
    await press(page, "Set up");
    await field(page, "b a");
  }));

test("a move with a cell can be typed, also after a click on Restart", () =>
  open(
    {
      file: 'start = "W W W _ B B B"\ngoal = "B B B _ W W W"\nblank = "_"\nslide.steps = [1, 2, 3]',
    },
    async (page) => {
      await until(page, "#play .keys", "type the name");
      await page.getByRole("button", { name: "Restart" }).click();
      await page.keyboard.type("W@2");
      await field(page, "W W _ W B B B");
    },
  ));

test("pressing Hint again does not restart its search", () =>
  open({ start: "1 2 3/4 0 6/7 5 8" }, async (page) => {
    await reloadWith(page, {}, true);
    for (let times = 0; times < 3; times++) await press(page, "Hint");
    await until(page, ".score", "Looking for a hint");
    await page.evaluate(() => window.release());
    await until(page, ".score", "Hint: move 5");
    assert.equal(await page.evaluate(() => window.asked), 1);
  }));

test("after Stop, a solution is still judged", () =>
  open({ start: "1 2 3/4 0 6/7 5 8" }, async (page) => {
    await reloadWith(page, {}, true);
    await press(page, "Stop");
    await until(page, ".score", "You stopped it");
    await page.keyboard.type("58");
    await page.waitForFunction(() => window.asked === 2);
    await page.evaluate(() => window.release());
    await until(page, ".score", "Yours is a shortest one");
  }));

test("a 15-puzzle that is not solved in time still gets a hint", () =>
  open(HARD, async (page) => {
    await reloadWith(page, { timeout: "1ms" }, false);
    await press(page, "Hint");
    await until(page, ".score", /Hint: move .* not proved shortest/);
  }));

test("with costs, play is set against the cheapest solution", () =>
  open({ start: "2 5 3/4 1 0/7 8 6" }, async (page) => {
    await page.getByLabel("A move costs").selectOption("tile");
    const { cost } = engine("sliding", "2 5 3/4 1 0/7 8 6", "--cost", "tile");
    await until(page, ".score", `The cheapest solution costs ${cost}.`);
    await page.locator(".field").press("6");
    await until(page, ".score", "1 move, at a cost of 6");
    assert.match(page.url(), /cost=tile/);
  }));

test("a wrong h of a stack of pancakes is explained by its gaps", () =>
  open({ puzzle: "pancake", view: "exercises" }, async (page) => {
    await page.locator("#estimate input").fill("99");
    await page.locator("#estimate input").press("Enter");
    await until(page, "#estimate .mark", "the gaps are");
    const stack = [...(await boardsIn(page.locator("#estimate")))[0].split(" ").map(Number), 8];
    const gaps = stack
      .slice(1)
      .flatMap((below, at) => (Math.abs(below - stack[at]) > 1 ? `${stack[at]}` : []));
    const named = (await page.locator("#estimate .mark").textContent()).matchAll(/between (\d+)/g);
    assert.deepEqual(
      [...named].map((match) => match[1]),
      gaps,
    );
  }));
