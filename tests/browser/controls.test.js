// Every control works by mouse and by keyboard.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launch, visit, writeLesson } from "./harness.js";

const address = writeLesson("--timeout", "100ms");
const browser = await launch();
after(() => browser.close());

const HANDS = {
  mouse: (control) => control.click(),
  keyboard: (control) => control.press("Space"),
};
const PLAYERS = [
  "#race",
  "#frontiers",
  "#solution .card:first-child",
  "#solution .card:last-child",
];

/** Everything drawn in `area`, to tell whether a control changed the picture. */
function drawing(area) {
  return area.locator("svg").evaluateAll((all) => all.map((each) => each.outerHTML).join());
}

for (const [hand, use] of Object.entries(HANDS)) {
  for (const selector of PLAYERS) {
    test(`${selector} steps, scrubs and plays by ${hand}`, () =>
      visit(browser, address, async (page) => {
        const area = page.locator(selector);
        const slider = area.getByRole("slider");
        const button = (name) => area.getByRole("button", { name });
        const position = async () => Number(await slider.inputValue());

        await slider.fill("0");
        const atStart = await drawing(area);
        await use(button("Step"));
        assert.equal(await position(), 1);
        assert.notEqual(await drawing(area), atStart);
        await use(button("Back"));
        assert.equal(await position(), 0);
        assert.equal(await drawing(area), atStart);

        await use(button("Play"));
        await page.waitForFunction((input) => input.value > 0, await slider.elementHandle());
        await use(button("Pause"));
        const paused = await position();
        await page.waitForTimeout(500);
        assert.equal(await position(), paused);

        const before = await drawing(area);
        const { width } = await slider.boundingBox();
        await (hand === "mouse"
          ? slider.click({ position: { x: width - 2, y: 15 } })
          : slider.press("End"));
        assert.equal(await slider.inputValue(), await slider.getAttribute("max"));
        assert.notEqual(await drawing(area), before);
      }));
  }

  test(`every switch redraws its picture by ${hand}`, () =>
    visit(browser, address, async (page) => {
      for (const [picture, option] of [
        ["frontiers", "Log"],
        ["cost", "Linear"],
        ["memory", "Linear"],
        ["memory", "Conflicts"],
      ]) {
        const area = page.locator(`#${picture}`);
        const before = await drawing(area);
        await use(area.getByRole("radio", { name: option }));
        assert.notEqual(await drawing(area), before, `${picture}: ${option}`);
      }
    }));

  test(`the speed switch sets the pace of the race by ${hand}`, () =>
    visit(browser, address, async (page) => {
      const race = page.locator("#race");
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(60_000);
      for (const [name, perSecond] of Object.entries({ Slow: 4, Fast: 150, Normal: 30 })) {
        await race.getByRole("slider").fill("0");
        await use(race.getByRole("radio", { name }));
        await use(race.getByRole("button", { name: "Play" }));
        await page.clock.runFor(1000);
        const steps = Number(await race.getByRole("slider").inputValue());
        assert.ok(Math.abs(steps - perSecond) <= 1, `${name}: ${steps}`);
        await use(race.getByRole("button", { name: "Pause" }));
      }
    }));

  test(`the tables unfold by ${hand}`, () =>
    visit(browser, address, async (page) => {
      for (const summary of await page.locator("summary").all()) await use(summary);
      assert.equal(await page.locator("table:visible").count(), 6);
    }));
}

test("pointing at a state or arrowing to it shows its board and g, h and f", () =>
  visit(browser, address, async (page) => {
    const field = page.locator("#race .track svg").first();
    const shown = async () => [
      await page.locator(".inspector .board").getAttribute("aria-label"),
      (await page.locator(".inspector .costs").textContent()).replace(/\s/g, " "),
    ];
    assert.deepEqual(await shown(), ["4 5 0 1 2 3", "g = 0, h = 5, f = 5"]);
    await field.press("ArrowRight");
    assert.match((await shown())[1], /^g = 1, h = 6, f = 7$|^g = 1, h = 4, f = 5$/);
    const { width, height } = await field.boundingBox();
    await field.press("Escape");
    await field.hover({ position: { x: width - 5, y: height / 2 } });
    assert.deepEqual(await shown(), ["1 2 3 4 5 0", "g = 21, h = 0, f = 21"]);
  }));

test("a board that is clicked stays chosen, with its figures in view", () =>
  visit(
    browser,
    address,
    async (page) => {
      const [field, costs] = [
        page.locator("#race .track svg").last(),
        page.locator(".inspector .costs"),
      ];
      await field.click({ position: { x: 150, y: 100 } });
      const chosen = await costs.textContent();
      await field.hover({ position: { x: 10, y: 100 } });
      assert.equal(await costs.textContent(), chosen);
      const { y, height } = await costs.boundingBox();
      assert.ok(y >= 0 && y + height <= 720, `${y}`);
      assert.deepEqual(await page.locator("#race .choice label").allTextContents(), [
        "Slow",
        "Normal",
        "Fast",
      ]);
    },
    { viewport: { width: 1280, height: 720 } },
  ));

test("Tab reaches every control", () =>
  visit(browser, address, async (page) => {
    const controls = page.locator("a, button, summary, [type=range], :checked, .track svg");
    for (const control of await controls.all()) {
      await page.keyboard.press("Tab");
      assert.ok(await control.evaluate((element) => element === document.activeElement));
    }
  }));

for (const [reducedMotion, expected] of [
  ["reduce", false],
  ["no-preference", true],
]) {
  test(`tiles ${expected ? "glide" : "jump"} when reduced motion is "${reducedMotion}"`, () =>
    visit(
      browser,
      address,
      async (page) => {
        const glides = (tile) => getComputedStyle(tile).transitionDuration !== "0s";
        assert.equal(await page.locator("#solution .tile").first().evaluate(glides), expected);
      },
      { reducedMotion },
    ));
}
