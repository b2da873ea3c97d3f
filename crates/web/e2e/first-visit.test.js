// The first screen, the keys, a phone and the map.

import assert from "node:assert/strict";
import { holds, openTab, pageTest, pit, press, shows } from "./harness.js";
import { field, inView, isAt, seatEngine, settled } from "./steps.js";

pageTest("the rules are at hand, and the keys work from a radio button", "#moves=a3", async (page) => {
  await shows(page, "#puzzle-title", /ends your turn.*25 of the 48/s);
  await press(page, "Rules");
  await shows(page, "#rules", /fullest trough wins.*any hole, on any side/);
  await press(page, "Close");
  await seatEngine(page, "B");
  await page.getByRole("radiogroup", { name: "Player B" }).getByLabel("Engine").focus();
  await page.keyboard.press("Shift+U");
  await isAt(page, 0, 1);
  await page.keyboard.press("End");
  await isAt(page, 1, 1);
  await page.keyboard.press("h");
  await page.locator("#hint-key").waitFor();
});

pageTest("a double click is one move", "#position=7,1:0/1,1:0/a&relay=off", async (page) => {
  // The seven stones go once round, so that the hole can be sown again.
  await pit(page, "a1").click();
  await isAt(page, 1, 1);
  await pit(page, "a1").dispatchEvent("click", { detail: 2 });
  await settled(page);
  await isAt(page, 1, 1);
  await pit(page, "a1").dispatchEvent("click", { detail: 1 });
  await isAt(page, 2, 2);
});

pageTest(
  "on a phone the verdict and the board come into view, and hints leave the names clear",
  "",
  async (page) => {
    await press(page, "Can A win in this turn?");
    await shows(page, "#answer", "A wins in this turn");
    await inView(page, "#answer");
    await inView(page, "#board");
    await openTab(page, "Set up");
    await field(page, "Position").fill("4,4,4,4,4,4:0/4,4,4,4,4,4:0/4,4,4,4,4,4:0");
    await press(page, "Load");
    await holds(page, "c1", "4");
    await inView(page, "#board");

    await openTab(page, "Ask");
    await page.keyboard.press("h");
    await page.locator(".pit.hinted").first().waitFor();
    const faults = await page.locator(".pit.hinted").evaluateAll(
      (pits) =>
        pits.filter((pit) => {
          const [hint, name] = [".hint", ".name"].map((part) => pit.querySelector(part) ?? pit);
          const [a, b] = [hint.getBoundingClientRect(), name.getBoundingClientRect()];
          const overlap = Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
          return overlap > 1 || Number.parseFloat(getComputedStyle(hint).fontSize) < 11;
        }).length,
    );
    assert.equal(faults, 0);
  },
  { viewport: { width: 390, height: 720 } },
);

pageTest(
  "the map takes typed sizes, filters by its legend, and keeps its choice under the pointer",
  "#view=atlas",
  async (page) => {
    const picture = () => page.locator("#map").evaluate((map) => /** @type {HTMLCanvasElement} */ (map).toDataURL());
    await field(page, "Stones, K").fill("14");
    await shows(page, "#cell", /6 holes of 14 stones\s*A loses/);
    await page.locator("#map").hover();
    await shows(page, "#map-tip", "holes of");
    await shows(page, "#cell-name", "6 holes of 14 stones");
    const before = await picture();
    await page.locator("#legend").getByLabel("A wins in one turn").uncheck();
    assert.notEqual(await picture(), before);
    await press(page, "Zoom in");
    await shows(page, "#map-range", "Drag to see more");
    await field(page, "Holes, N").fill("7000");
    await shows(page, "#cell", "not surveyed");
  },
);
