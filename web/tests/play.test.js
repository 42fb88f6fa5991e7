import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsOf, clickSquare, press, verdict, visit } from "./visit.js";

test("only legal moves are played, and they can be undone", async (t) => {
  const page = await visit(t, "size=5&mode=play");
  for (const name of ["a1", "b3", "b4"]) await clickSquare(page, name);
  await verdict(page, "waiting", "b4 is not one move from b3");
  assert.deepEqual(await cellsOf(page, "step"), [20, 11]);
  await press(page, "Undo");
  assert.deepEqual(await cellsOf(page, "step"), [20]);
  assert.deepEqual(await cellsOf(page, "candidate"), [11, 17]);
});

test("a hint says when the tour cannot be finished", async (t) => {
  const page = await visit(t, "size=5&mode=play");
  await clickSquare(page, "b1");
  await press(page, "Hint");
  await verdict(page, "impossible", "It cannot be finished");
  await press(page, "Restart");
  await press(page, "Hint");
  await verdict(page, "found", "It can still be finished");
});

test("following the hints finishes the tour", async (t) => {
  const page = await visit(t, "size=3x4&start=a1&mode=play");
  for (let left = 11; left > 0; left--) {
    await press(page, "Hint");
    await verdict(page, "found", "can still be finished");
    const [cell] = await cellsOf(page, "advised");
    await clickSquare(page, `${"abcd"[cell % 4]}${3 - Math.floor(cell / 4)}`);
  }
  await verdict(page, "found", "You did it");
});

test("a full board is no win if it is the wrong kind of tour", async (t) => {
  const page = await visit(t, "size=1x3&piece=wazir&closure=closed&mode=play");
  for (const name of ["a1", "b1", "c1"]) await clickSquare(page, name);
  await verdict(page, "impossible");
});
