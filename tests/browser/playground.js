// What the tests of the playground share.

import { after } from "node:test";

import { launch, playground, visit } from "./harness.js";

export const browser = await launch();
after(() => browser.close());

export const open = (fields, check, options) => visit(browser, playground(fields), check, options);
export const until = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).press("Enter");
export const flat = (board) => board.replaceAll("/", " ");
export const boardsIn = (area) =>
  area.locator(".board").evaluateAll((all) => all.map((each) => each.getAttribute("aria-label")));

/** Waits until both searches of a view have ended, and the engine is idle. */
export async function settled(page, prefix = "") {
  for (const side of ["left", "right"])
    await page.locator(`#${prefix}${side} :is(.figures, .error)`).waitFor({ state: "attached" });
  await until(page, "#status .news", "Ready");
}

/** The command that a side prints, and its four counts. */
export async function countsOf(side) {
  const command = await side.locator(".commands code").textContent();
  return { command, counts: (await side.locator(".figures dd").allTextContents()).slice(0, 4) };
}
