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
  visit(playground({ start: "8 6 7/2 5 4/3 0 1" }), async (_, text) => {
    assert.equal(
      await text("#right .figures dd"),
      grouped(astar("sliding", "8 6 7/2 5 4/3 0 1").expanded),
    );
    assert.match(await text("#play .score"), /The shortest solution has 31/);
  }));

test("the lesson", () =>
  visit(writeLesson("--timeout", "30ms"), async (page, text) => {
    await page.waitForSelector("#cost .chart svg");
    await page.focus("#race [type=range]");
    await page.keyboard.press("End");
    assert.equal(await text("[data-algo=astar] .detail b"), grouped(astar("sliding").expanded));
  }));
