import assert from "node:assert/strict";
import { test } from "node:test";
import { serveSite } from "./site.js";
import { choose, hashOf, press, verdict, visit } from "./visit.js";

const BAD_ADDRESSES = {
  "size=0": "a side must be from 1",
  "size=500": "at most 100",
  "size=8%00x": "is no size",
  "wrap=sphere": "'sphere' is no wrap",
  "piece=0,0": "is no leaper",
  "start=z9": "off the board",
  "holes=a1&finish=a1": "on a hole",
  "mode=constructor": "'constructor' is no mode",
  "seed=-1": "'-1' is no seed",
  "sise=8": "'sise' is no setting",
  "size=5&size=6": "given twice",
  "size=%E0%A4%A": "is no size",
  "start=<b>bold</b>": "'<b>bold</b>' is no square",
};

test("a bad address is explained, as text", async (t) => {
  const page = await visit(t, "");
  for (const [hash, hasText] of Object.entries(BAD_ADDRESSES)) {
    await page.evaluate((text) => (location.hash = text), hash);
    await page.getByRole("alert").filter({ hasText }).waitFor();
    assert.equal(await page.locator("#notice *").count(), 0);
    await verdict(page, "found", "64 squares");
  }
});

test("the link is in a standard form, whatever was typed", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await visit(t, "size=6&wrap=Cylinder&piece=zebra&start=0,0", { permissions });
  await press(page, "Copy link");
  await page.getByRole("button", { name: "Copied" }).waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(new URL(link).hash, "#size=6x6&wrap=cols&piece=2,3&start=a6");
});

test("every example opens", async (t) => {
  const page = await visit(t, "");
  for (const link of await page.getByRole("link").all()) {
    await link.click();
    await page.locator(".verdict:visible:not([data-outcome=searching])").first().waitFor();
    assert.ok(await page.locator("#notice").isHidden());
  }
});

test("the keyboard is enough", async (t) => {
  const page = await visit(t, "");
  const type = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await type("Tab Tab Tab Tab ArrowRight ArrowDown Enter");
  assert.equal(await page.locator("#solve .unseen").textContent(), "b7, hole");
  assert.ok(await page.locator("#solve .cursor").isVisible());
  await type("Tab ArrowRight Shift+Tab ArrowLeft Space");
  assert.equal(await hashOf(page), "#size=8x8&holes=b7&start=a7");
});

test("every mode fits a phone", async (t) => {
  const page = await visit(t, "size=12x30", { viewport: { width: 320, height: 640 } });
  for (const mode of ["Tour", "Route", "Compare", "Play"]) {
    await choose(page, mode);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, mode);
  }
});

test("dark mode darkens the board", async (t) => {
  const page = await visit(t, "", { colorScheme: "dark" });
  const fill = await page
    .locator("#solve .light")
    .evaluate((square) => getComputedStyle(square).fill);
  assert.ok(fill.match(/\d+/g).every((channel) => channel < 100));
});

test("after one visit the page works without its server", async (t) => {
  const { url, close } = await serveSite();
  t.after(close);
  const page = await visit(t, "size=6", { url });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  close();
  await page.reload();
  await verdict(page, "found", "36 squares");
});
