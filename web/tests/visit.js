// What the tests do on the page, in a user's terms.
import assert from "node:assert/strict";
import { after } from "node:test";
import { launchBrowser, serveSite } from "./site.js";

const site = await serveSite();
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), site.close()]));

/** Opens the page for one test, which fails on any error or any request to another site. */
export async function visit(test, hash, { url = site.url, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().includes(url) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${url}#${hash}`);
  await page.locator(".board:visible").first().waitFor();
  return page;
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();
export const hashOf = (page) => page.evaluate(() => location.hash);

/** Waits until the verdict within `scope` has this outcome and these words. */
export const verdict = (scope, outcome, hasText) =>
  scope.locator(`.verdict[data-outcome=${outcome}]:visible`, { hasText }).waitFor();

/** The cells, in order, of the visible marks of one kind: "step", "candidate" or "advised". */
export const cellsOf = (scope, kind) =>
  scope
    .locator(`.board:visible .${kind}`)
    .evaluateAll((marks) => marks.map((mark) => Number(mark.dataset.cell)));

export async function clickSquare(page, name) {
  const squares = page.locator(".board:visible .light").first();
  await squares.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await squares.boundingBox();
  const side = width / Number(await page.getByLabel("Columns").inputValue());
  const [file, rank] = [name.charCodeAt(0) - "a".charCodeAt(0), Number(name.slice(1))];
  await page.mouse.click(x + (file + 0.5) * side, y + height - (rank - 0.5) * side);
}

export async function fill(page, label, value) {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press("Tab");
}

/** By the rules of chess, not by the library's. */
export function assertLeaps(cells, cols, legs = [1, 2]) {
  assert.equal(new Set(cells.slice(1)).size, cells.length - 1);
  cells.slice(1).forEach((to, index) => {
    const from = cells[index];
    const way = [Math.floor(to / cols) - Math.floor(from / cols), (to % cols) - (from % cols)];
    assert.deepEqual(way.map(Math.abs).sort(), legs);
  });
}
