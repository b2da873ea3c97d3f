// An answer stands only beside the board that it is about, and names its question and conditions.

import assert from "node:assert/strict";
import { join } from "node:path";
import { holds, mancala, openTab, pageTest, pit, press, scratch, serve, shows } from "./harness.js";
import { field, seatEngine } from "./steps.js";

pageTest(
  "an answer goes when its board does, and can be called back",
  "#moves=a3,b5,a4,b1,a6,b4,a1,a1,b3,a2",
  async (page) => {
    await press(page, "Can A win in this turn?");
    await shows(page, "#answer", /6 holes of 4 stones, after move 10 \(a2\).*After move 10: A cannot win/);
    await press(page, "To the start");
    await page.locator("#answer:empty").waitFor({ state: "attached" });
    await field(page, "Strict").check();
    await press(page, "Can A win in this turn?");
    await shows(page, "#answer", /\(strict\).*at the start.*A wins in this turn/);
    await press(page, "One move on");
    await page.getByText("Other answers").click();
    await press(page, /^After move 10/);
    await shows(page, "#answer", "A cannot win");
  },
);

pageTest("a one-move answer names the move", "#position=0,1:3/1,0:1/a", async (page) => {
  await press(page, "In how few moves?");
  await shows(page, "#answer", "1 move (a2)");
});

pageTest("a half-entered board has no winner, and a refused switch goes back", "#rules=avalanche", async (page) => {
  await openTab(page, "Set up");
  await press(page, "Clear the board");
  await pit(page, "a1").click();
  await holds(page, "a1", "1");
  assert.equal(await page.locator("#headline").innerText(), "Setting up");
  await page.getByText("Change single rules").click();
  await page.getByLabel("Lift from").selectOption("any");
  await shows(page, "#notice", "cannot be set up");
  assert.equal(await page.getByLabel("Lift from").inputValue(), "own");
  await pit(page, "b1").click();
  await holds(page, "b1", "1");
  await page.locator("#notice").waitFor({ state: "hidden" });
});

pageTest("a record from the map is not lost by asking again, and the engine leaves its seat", "", async (page) => {
  await seatEngine(page, "B");
  await press(page, "Atlas");
  await field(page, "Holes, N").fill("33");
  await field(page, "Stones, K").press("Enter");
  await shows(page, "#answer", /33 holes of 4 stones.*A wins in this turn/);
  await page.locator("#answer:focus").waitFor();
  await press(page, "Can A win in this turn?");
  assert.match(await page.locator("#answer").innerText(), /A wins in this turn/);
  await openTab(page, "Play");
  assert.ok(await page.getByRole("radiogroup", { name: "Player B" }).getByLabel("Person").isChecked());
  await page.goBack();
  await page.locator("#map:focus").waitFor();
});

pageTest("a cell of a strict store turns the switch on", "", async (page) => {
  const store = join(scratch, "strict.db");
  mancala("survey", "-n", "3", "-k", "4", "--strict", "--store", store);
  const { url, stop } = await serve("--store", store);
  try {
    await page.goto(`${url}#view=atlas`);
    await shows(page, "#atlas-size", "strict");
    await press(page, "Open this board");
    await shows(page, "#answer", "3 holes of 4 stones");
    assert.ok(await field(page, "Strict").isChecked());
  } finally {
    stop();
  }
});
