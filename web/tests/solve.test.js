import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import {
  assertLeaps,
  cellsOf,
  choose,
  clickSquare,
  fill,
  hashOf,
  press,
  verdict,
  visit,
} from "./visit.js";

test("a closed tour keeps clear of the holes that were clicked", async (t) => {
  const page = await visit(t, "");
  for (const name of ["d4", "e4"]) await clickSquare(page, name);
  await choose(page, "Closed");
  await verdict(page, "found", "A closed tour of 62 squares");
  const tour = await cellsOf(page, "step");
  assertLeaps([...tour, tour[0]], 8);
  assert.ok(tour.length === 62 && !tour.includes(35) && !tour.includes(36));
  assert.equal(await hashOf(page), "#size=8x8&holes=d4+e4&closure=closed");

  await press(page, "Another tour");
  await verdict(page, "found");
  const another = await cellsOf(page, "step");
  assert.notDeepEqual(another, tour);
  await page.reload();
  await verdict(page, "found");
  assert.deepEqual(await cellsOf(page, "step"), another);
});

test("the size and the piece can be set, and marks keep their names", async (t) => {
  const page = await visit(t, "start=b2&holes=h8");
  await fill(page, "Rows", "6");
  await fill(page, "Columns", "5");
  await page.getByLabel("Piece").selectOption("Wazir");
  await verdict(page, "found", "30 squares, from b2");
  assertLeaps(await cellsOf(page, "step"), 5, [0, 1]);

  await fill(page, "Rows", "101");
  assert.match(await page.getByRole("alert").textContent(), /at most 100/);
  assert.equal(await hashOf(page), "#size=6x5&piece=0,1&start=b2");
});

test("a proof lights its squares", async (t) => {
  const page = await visit(t, "size=3");
  await verdict(page, "impossible", "b2");
  assert.equal(await page.locator(".culprit").count(), 1);
  assert.deepEqual(await cellsOf(page, "step"), []);
});

test("a route runs between the ends that were placed", async (t) => {
  const page = await visit(t, "mode=route");
  await verdict(page, "waiting", "Place a start and a finish");
  for (const [role, name] of Object.entries({ Start: "a1", Finish: "h8" })) {
    await choose(page, role);
    await clickSquare(page, name);
  }
  await verdict(page, "found", "6 moves");
  assertLeaps(await cellsOf(page, "step"), 8);
  for (const name of ["b3", "c2"]) {
    await choose(page, "Hole");
    await clickSquare(page, name);
  }
  await verdict(page, "impossible");
});

test("a move over a seam leaves by one edge and comes back by the other", async (t) => {
  // From h6, a move two right and one up comes to b7, or with a flip to b2.
  for (const [wrap, finish, slope] of [
    ["cols", "b7", 1],
    ["mobius", "b2", -1],
  ]) {
    const page = await visit(t, `wrap=${wrap}&start=h6&finish=${finish}&mode=route`);
    await verdict(page, "found", "1 move:");
    const outline = await page.locator(".move.wrapped").getAttribute("d");
    const [x1, , dx1, dy1, x2, , dx2, dy2] = outline.match(/-?[\d.]+/g).map(Number);
    assert.ok(x1 + dx1 > 8 * 64 && x2 + dx2 < 0);
    assert.deepEqual([dy1, dy2].map(Math.sign), [-1, slope]);
  }
});

test("a search that is stopped is undecided", async (t) => {
  const page = await visit(t, "");
  await verdict(page, "found");
  // Both in one task, so that no answer can come between them.
  await page.evaluate(() => {
    for (const name of ["another", "stop"]) document.querySelector(`#solve [name=${name}]`).click();
  });
  await verdict(page, "undecided", "Stopped");
  await choose(page, "Open");
  await verdict(page, "found", "An open tour");
});

test("the largest board is toured", async (t) => {
  const page = await visit(t, "size=100&holes=50,50+50,51&closure=closed");
  await verdict(page, "found", "9,998 squares");
});

test("the library's picture can be downloaded", async (t) => {
  for (const [hash, outcome, content] of [
    ["size=5", "found", />25</],
    ["size=5&closure=closed", "impossible", /There is no closed tour/],
  ]) {
    const page = await visit(t, hash);
    await verdict(page, outcome);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Download SVG"),
    ]);
    const svg = await readFile(await download.path(), "utf8");
    assert.equal(download.suggestedFilename(), "knight-5x5.svg");
    assert.match(svg, /<svg[^]*<\/svg>\s*$/);
    assert.match(svg, content);
  }
});
