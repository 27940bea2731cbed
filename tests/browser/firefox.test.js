// Both pages work in Firefox too. Playwright drives only its own build of that.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import puppeteer from "puppeteer-core";

import { engine, grouped, playground, program, writeLesson } from "./harness.js";

const executablePath = program("firefox", "firefox-esr");
const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
after(() => browser.close());

const astar = (...board) => engine(...board, "--algo", "astar", "--heuristic", "distance");

async function visit(address, check) {
  const [page, faults] = [await browser.newPage(), []];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "request",
    (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()),
  );
  page.setDefaultTimeout(120_000);
  await page.goto(address);
  await check(page, async (selector) =>
    (await page.waitForSelector(selector)).evaluate((element) => element.textContent),
  );
  assert.deepEqual(faults, []);
}

test("the playground", () =>
  visit(playground({ start: "8 6 7/2 5 4/3 0 1" }), async (page, text) => {
    assert.equal(
      await text("#right .figures dd"),
      grouped(astar("sliding", "8 6 7/2 5 4/3 0 1").expanded),
    );
    await page.waitForFunction(() =>
      /The shortest solution has 31/.test(document.querySelector(".score").textContent),
    );
  }));

test("the meeting of two trees", () =>
  visit(playground({ start: "4 1 3/7 2 6/0 5 8", left: "bidir" }), async (page, text) => {
    assert.match(await text("#left .met"), /They meet here/);
    await page.focus("#compare [type=range]");
    await page.keyboard.press("End");
    assert.equal((await page.$$("#left .node.meeting")).length, 2);
  }));

test("drawing on a map with the mouse and the keys", () =>
  visit(playground({ map: "S....\n.....\n....G" }), async (page, text) => {
    assert.match(await text("#map-right .figures"), /expanded/);
    const cell = await (await page.$("#map-left .mark.forward circle")).boundingBox();
    await page.mouse.click(cell.x + 1.4 * cell.width, cell.y + cell.height / 2);
    await page.waitForFunction(() => location.hash.includes("S%23"));
    for (const key of ["ArrowDown", "c"]) await page.keyboard.press(key);
    await page.waitForFunction(() => location.hash.includes("%0A.5"));
    assert.equal(await text("#map-right .mark.meeting"), "M");
  }));

test("the lesson", () =>
  visit(writeLesson("--timeout", "30ms"), async (page, text) => {
    await page.waitForSelector("#cost .chart svg");
    await page.focus("#race [type=range]");
    await page.keyboard.press("End");
    assert.equal(await text("[data-algo=astar] .detail b"), grouped(astar("sliding").expanded));
  }));
