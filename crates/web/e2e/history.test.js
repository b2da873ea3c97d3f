// No action loses moves, branches or typed text.

import assert from "node:assert/strict";
import { holds, openTab, pageTest, pit, press, shows } from "./harness.js";
import { field, isAt, seatEngine, settled, sow } from "./steps.js";

pageTest(
  "an answer and its line leave the reader's moves",
  "#holes=6&stones=6&moves=b1,a5,b6,a5,a6,a4&at=0",
  async (page) => {
    await press(page, "Who wins the game?");
    await shows(page, "#answer", /A wins.*She starts with [ab]\d/);
    await isAt(page, 0, 6);
    await press(page, "Watch");
    await page.locator("#play:not(.playing)").waitFor();
    await page.getByRole("button", { name: /^(Move|Switch to branch) 1: b1$/ }).click();
    await shows(page, "#moves", /b1.*a5.*b6.*a5.*a6.*a4/);
  },
);

pageTest("Back and Forward keep the moves of every game", "", async (page) => {
  await press(page, "Atlas");
  await press(page, "Board");
  await sow(page, "a3", "a6");
  await page.goBack();
  await page.locator("#map").waitFor();
  await press(page, "Board");
  await isAt(page, 2, 2);

  await openTab(page, "Play");
  await press(page, "New game");
  await isAt(page, 0, 0);
  await press(page, "Undo");
  await isAt(page, 2, 2);
  await press(page, "Redo");
  await isAt(page, 0, 0);
  await page.getByText("Other games").click();
  await press(page, "6 holes of 4 stones, puzzle, 2 moves");
  await isAt(page, 2, 2);
});

pageTest(
  "watching the way to a position keeps its game",
  "#position=4,4,0,5,5,5:1/4,4,4,4,4,4:0/a&moves=a6&at=0",
  async (page) => {
    await press(page, "Can this be reached?");
    await press(page, "Watch");
    await page.locator("#puzzle-title").waitFor();
    await page.goBack();
    await isAt(page, 0, 1);
    await shows(page, "#answer", "A can reach this");
  },
);

pageTest("Set up keeps what was entered, and Undo takes an edit back", "#moves=a3,a6", async (page) => {
  await openTab(page, "Set up");
  await shows(page, "#status", "Setting up");
  const before = await field(page, "Position").inputValue();
  await pit(page, "a1").click();
  await pit(page, "a2").click();
  await isAt(page, 0, 0);
  await settled(page);
  await press(page, "Undo");
  await isAt(page, 2, 2);
  assert.equal(await field(page, "Position").inputValue(), before);

  await field(page, "Position").fill("1,2,3:0/4,5,6:0");
  await field(page, "Stones").fill("9");
  await page.locator("#mover").selectOption("B");
  await page.locator("#preset").selectOption("Kalah");
  await shows(page, "#game-rules", "kalah");
  await page.reload();
  await settled(page);
  assert.equal(await field(page, "Position").inputValue(), "1,2,3:0/4,5,6:0");
  assert.equal(await field(page, "Stones").inputValue(), "9");
  await press(page, "Load");
  await holds(page, "b3", "6");
  await page.locator("#preset").selectOption("Avalanche");
  await page.waitForURL(/#rules=avalanche&position=1,2,3:0\/4,5,6:0\/b$/);
});

pageTest("a reload keeps branches, answers, seats and choices", "#moves=a3", async (page) => {
  await press(page, "Undo");
  await sow(page, "a1");
  await press(page, "Undo");
  await press(page, "Can A win in this turn?");
  await shows(page, "#answer", "A wins in this turn");
  await seatEngine(page, "B");
  await field(page, "Speed of sowing").selectOption("Fast");
  await press(page, "Atlas");
  await page.locator("#atlas-choice").selectOption({ index: 1 });

  await page.reload();
  await shows(page, "#atlas-size", "boards");
  assert.match(await page.locator("#atlas-choice").inputValue(), /3 players/);
  await press(page, "Board");
  assert.equal(await field(page, "Speed of sowing").inputValue(), "3");
  assert.ok(await page.getByRole("radiogroup", { name: "Player B" }).getByLabel("Engine").isChecked());
  await page.getByRole("button", { name: "Switch to branch 1: a3" }).waitFor();
  await openTab(page, "Ask");
  await shows(page, "#answer", "A wins in this turn");
});
