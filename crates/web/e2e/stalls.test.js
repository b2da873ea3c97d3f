// The page keeps going, and says what it waits for.

import assert from "node:assert/strict";
import { holds, openTab, pageTest, pit, press, shows } from "./harness.js";
import { field, isAt, seatEngine, settled, sow } from "./steps.js";

pageTest(
  "a line of thousands of moves plays in strides, and a click on the list stops it",
  "#holes=100&stones=99",
  async (page) => {
    await press(page, "Can A win in this turn?");
    await press(page, "Watch");
    await shows(page, "#ply-text", /^\d{3,} \//);
    await page.keyboard.press("Space");
    await page.locator("#play:not(.playing)").waitFor();

    await page.goto(new URL("#moves=a3,b5,a4,b1,a6,b4,a1,a1,a6,a2,a5,a3,a6,a4,a2&at=0", page.url()).href);
    await isAt(page, 0, 15);
    await field(page, "Speed of sowing").selectOption("Slow");
    await press(page, "Play the line");
    await press(page, "Move 12: a3");
    await isAt(page, 12, 15);
    assert.equal(await page.locator("#play.playing").count(), 0);
  },
  { reducedMotion: "no-preference" },
);

pageTest("the engine goes on by itself, or says that it waits", "#rules=kalah&holes=3&stones=4", async (page) => {
  await seatEngine(page, "B");
  await sow(page, "a1");
  await shows(page, "#headline", "A to move");
  await press(page, "Move 1: a1");
  await shows(page, "#waiting", "The engine waits");
  assert.equal(await page.locator(".pit[aria-disabled=false]").count(), 0);
  await press(page, "Let the engine go on");
  await shows(page, "#headline", "A to move");

  await openTab(page, "Set up");
  await press(page, "Fill");
  await isAt(page, 0, 0);
  await page.locator("#mover").selectOption("B");
  await shows(page, "#last-move", "B is to move");
  await openTab(page, "Play");
  await shows(page, "#last-move", "B’s b");
});

pageTest("after a failed request the controls agree with the board", "#moves=a3,b5,a4", async (page) => {
  // Every transport writes its request with this function.
  const mend = await page.evaluateHandle(() => {
    const { stringify } = JSON;
    JSON.stringify = (/** @type {any} */ value) => {
      if (value?.moves) throw new Error("the line is down");
      return stringify(value);
    };
    return () => Object.assign(JSON, { stringify });
  });
  await press(page, "One move back");
  await shows(page, "#notice", "The line is down");
  await settled(page);
  assert.equal(await field(page, "Place in the line").inputValue(), "3");
  await mend.evaluate((undo) => void undo());
  await pit(page, "b1").click();
  await isAt(page, 4, 4);
  await page.locator("#notice").waitFor({ state: "hidden" });
  await press(page, "Go to the start");
  await holds(page, "a3", "4");
});
