// The playground's search trees, against what a student would work out by hand.

import assert from "node:assert/strict";
import { test } from "node:test";

import { LAPTOP, PHONE, engine, grouped } from "./harness.js";
import { boardsIn, flat, open, press, settled, until } from "./playground.js";

const slider = (page) => page.locator("#compare").getByRole("slider");
const titles = (page, selector) => page.locator(`${selector} > title`).allTextContents();
const lastLines = (page, selector) =>
  page.locator(`${selector} > text:last-child`).allTextContents();

test("a large search has an overview that reaches the meeting", () =>
  open({ puzzle: "grasshopper", left: "bidir" }, async (page) => {
    await settled(page);
    const { path, meeting, expanded } = engine("grasshopper", "--algo", "bidir");
    assert.deepEqual(await boardsIn(page.locator("#left .met")), [path[meeting]]);
    await until(page, "#left .caption", `the first 300 of ${grouped(expanded)} steps`);
    const bars = await titles(page, "#left .layers figure rect");
    assert.equal(
      bars.reduce((sum, bar) => sum + Number(bar.replace(/\D/g, "")), 0),
      expanded,
    );
  }));

for (const left of ["bidir", "bidir-ucs", "baestar", "mm", "nbs"]) {
  test(`${left} shows the meeting on both sides, and children at once`, () =>
    open({ puzzle: "grasshopper", start: "1 8 7 0 5 6 3 4 2", left }, async (page) => {
      await settled(page);
      await slider(page).fill("1");
      assert.equal(await page.locator("#left .node").count(), 2 + 4);
      assert.equal(await page.locator("#left .open-list").count(), 2);
      await slider(page).press("End");
      const [met] = await boardsIn(page.locator("#left .met"));
      for (const side of ["forward", "backward"])
        assert.deepEqual(await titles(page, `#left .node.meeting.${side}`), [met]);
      const fill = (side) =>
        page
          .locator(`#left .node:is(.expanded, .on-path).${side} rect`)
          .first()
          .evaluate((box) => getComputedStyle(box).fill);
      assert.notEqual(await fill("forward"), await fill("backward"));
    }));
}

test("the last step has every child, the goal's f and the open list", () =>
  open({ start: "123405786", right: "astar", left: "idastar" }, async (page) => {
    await settled(page);
    await slider(page).press("End");
    assert.equal(await page.locator("#right .node").count(), 1 + 4 + 2);
    assert.deepEqual(await lastLines(page, "#right .node.on-path"), [
      "g0 h2 f2",
      "g1 h1 f2",
      "g2 h0 f2",
    ]);
    const waiting = await boardsIn(page.locator("#right .open-list"));
    assert.deepEqual([waiting.length, waiting[0]], [5, flat("1 2 3/4 5 6/7 8 0")]);
    await until(page, "#left .caption", "Pass 1 has the bound 2, and has cut off 4");
    assert.deepEqual(await lastLines(page, "#left .node.cut"), [
      ...Array(3).fill("g1 h3 f4"),
      "g2 h2 f4",
    ]);
  }));

test("a wide tree can be fitted, and a late result leaves the step alone", () =>
  open({ start: "8 6 7/2 5 4/3 0 1", left: "bfs" }, async (page) => {
    await settled(page);
    await slider(page).fill("250");
    const overflow = () =>
      page.locator("#left .tree").evaluate((tree) => tree.scrollWidth - tree.clientWidth);
    assert.ok((await overflow()) > 1000);
    await page.locator("#left").getByRole("button", { name: "Fit the whole tree" }).click();
    assert.equal(await overflow(), 0);
    await page.locator("#right").getByLabel("Strategy").selectOption("bidir");
    await until(page, "#right .caption", "250 expanded");
    assert.equal(await slider(page).inputValue(), "250");
  }));

test("tabbing back in the stepper does not scroll the page", () =>
  open(
    { left: "bfs" },
    async (page) => {
      await settled(page);
      await page.locator("#right .tree").scrollIntoViewIfNeeded();
      await slider(page).evaluate((input) => input.focus({ preventScroll: true }));
      const before = await page.evaluate(() => scrollY);
      await page.keyboard.press("Shift+Tab");
      assert.deepEqual([before > 300, await page.evaluate(() => scrollY)], [true, before]);
    },
    { viewport: PHONE },
  ));

test("a paused weight can go on", () =>
  open(
    { start: "3 14 9 11/5 4 8 2/13 12 6 7/10 1 15 0", goal: "blank-first", weight: "1" },
    async (page) => {
      await until(page, "#weight .result", "Stopped");
      await press(page, "Search on");
      await until(page, "#weight .result", "A shortest path, of 46 moves");
    },
  ));

test("every view fits a laptop's screen with its goal, and a phone's width", async () => {
  for (const viewport of [LAPTOP, PHONE])
    await open(
      { left: "bidir", right: "baestar" },
      async (page) => {
        await settled(page);
        for (const tab of await page.locator("nav button").all()) {
          await tab.click();
          await page.locator("#target .board:visible, #map-right .mark.meeting").first().waitFor();
          const size = await page.evaluate(() => [
            document.documentElement.scrollWidth,
            document.documentElement.scrollHeight,
          ]);
          assert.deepEqual(
            size,
            [viewport.width, viewport === LAPTOP ? LAPTOP.height : size[1]],
            await tab.textContent(),
          );
        }
      },
      { viewport },
    );
});
