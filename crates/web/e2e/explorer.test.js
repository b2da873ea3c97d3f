// The explorer as its users meet it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { download, holds, mancala, openTab, pageTest, pit, press, scratch, serve, shows } from "./harness.js";
import { playOutAsA, seatEngine } from "./steps.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page) => Promise<string>} What `mancala verify` says of the proof on offer. It must hold. */
const verifyDownload = async (page) => mancala("verify", await download(page, "Download proof"));

pageTest(
  "one click shows A winning before B moves",
  "",
  async (page) => {
    await press(page, "Watch A win");
    await page.locator("#hand").waitFor();
    await page.locator("#play:focus").waitFor();
    await page.getByLabel("Speed of sowing").selectOption("No motion");
    await shows(page, "#headline", "A has won");
    await shows(page, "#answer", /15 moves.*No line is shorter/);
    assert.equal(await page.locator(".turn").count(), 1);
    await verifyDownload(page);
  },
  { reducedMotion: "no-preference" },
);

pageTest("a person plays the engine to the end of a game", "#rules=kalah&holes=3&stones=3", async (page) => {
  await seatEngine(page, "B");
  await playOutAsA(page);
  await shows(page, "#score", "In play 0");
  const end = await page.locator("#ply-text").innerText();
  await press(page, "Undo");
  await page.locator("#score", { hasNotText: "In play 0" }).waitFor();
  await press(page, "Redo");
  await shows(page, "#ply-text", end);
});

pageTest("B's strategy beats a person where A loses", "#holes=2&stones=6", async (page) => {
  await press(page, "Who wins the game?");
  await shows(page, "#answer", "A loses");
  await verifyDownload(page);
  await page.getByText("The reply to each first move").click();
  await page.locator("#rebuttals button").first().click();
  await shows(page, "#answer", /A loses.*along its line/);
  await press(page, "Try to beat it");
  await shows(page, "#defended", "A loses");
  await press(page, "New game");
  await page.reload();
  await shows(page, "#defended", "A loses");
  await playOutAsA(page);
  await shows(page, "#headline", "B wins");
});

pageTest("a position is clicked together and asked about", "#rules=kalah&holes=2", async (page) => {
  await openTab(page, "Set up");
  await press(page, "Clear the board");
  for (const name of ["a1", "a1", "a2", "a2", "b1"]) await pit(page, name).click();
  await pit(page, "a2").click({ modifiers: ["Shift"] });
  await page.waitForURL(/position=2,1:0\/1,0:0\/a/);
  await openTab(page, "Ask");
  await press(page, "What is the most A can bank?");
  await shows(page, "#answer", /A’s trough can reach 3.*The greediest line.*no further than the turn/);
});

pageTest("a pasted position is reached from the start", "", async (page) => {
  await openTab(page, "Set up");
  await page.getByLabel("Position", { exact: true }).fill("4,4/4");
  await press(page, "Load");
  await shows(page, "#notice", "side b has a different number of holes");
  await page.getByLabel("Position", { exact: true }).fill("4,4,4,4,4,4,0,4,4,4,4,4,4,0");
  await press(page, "Load");
  await shows(page, "#notice", "as in 4,4,4,4,4,4:0/4,4,4,4,4,4:0");
  await page.getByLabel("Position", { exact: true }).fill("1 2 3:0\n4 5 6:0");
  await press(page, "Load");
  await holds(page, "b3", "6");
  await page.getByLabel("Position", { exact: true }).fill(" 4 4 0 5 5 5 : 1 / 4;4;4;4;4;4 / A\n");
  await press(page, "Load");
  await holds(page, "a3", "0");
  await openTab(page, "Ask");
  await press(page, "Can this be reached?");
  await shows(page, "#answer", /A can reach this.*1 move \(a3\) from the start.*go on to win/);
  await press(page, "Watch");
  await shows(page, "h1:visible", "Can A win before B ever moves?");
  await page.keyboard.press("End");
  await shows(page, "#headline", "A has won");
});

pageTest("the keys alone play, step and branch, and the link survives a reload", "", async (page) => {
  while (!(await page.locator(".pit:focus").count())) await page.keyboard.press("Tab");
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#last-move", "A’s a3 ended in her trough. She moves again.");
  await page.keyboard.press("u");
  await holds(page, "a3", "4");
  for (const key of ["ArrowLeft", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#headline", "B to move");
  await page.getByRole("button", { name: "Switch to branch 1: a3" }).press("Enter");
  await holds(page, "a3", "0");
  await pit(page, "a6").press("Enter");
  await shows(page, "#ply-text", "2 / 2");
  await page.getByLabel("Place in the line").press("ArrowLeft");
  await page.waitForURL(/#moves=a3,a6&at=1$/);

  await page.reload();
  await shows(page, "#ply-text", "1 / 2");
  await holds(page, "a6", "5");
});

pageTest("hints tell proved values from guesses", "#holes=3&stones=4", async (page) => {
  await page.getByLabel("Hints").check();
  await page.getByRole("button", { name: /final lead \+6, proved, a best move/ }).waitFor();
  await page.getByLabel("Hints").uncheck();
  assert.equal(await page.locator(".pit .hint:visible").count(), 0);
  await page.goto(new URL("#holes=12&stones=9", page.url()).href);
  await page.getByLabel("Hints").check();
  await page.getByRole("button", { name: /^a4: 9 stones, keeps the turn/ }).waitFor();
  // That board is soon proved throughout. This one is far beyond the hints' time, so its guesses stay.
  await page.goto(new URL("#holes=40&stones=3", page.url()).href);
  await page.getByRole("button", { name: /^a2: 3 stones, keeps the turn/ }).waitFor();
  await page.locator(".pit .hint.guess").first().waitFor();
});

pageTest("a move is answered during a search, which can be stopped", "#holes=30&stones=9", async (page) => {
  await press(page, "By how much?");
  await shows(page, "#answer", /Searching.*position/);
  await pit(page, "a22").click();
  await shows(page, "#last-move", "a22 ended in her trough");
  await press(page, "Stop");
  await page.locator("#answer:empty").waitFor({ state: "attached" });
  await page.locator("#ask-margin:focus").waitFor();
});

pageTest("an atlas cell opens its board and its line", "", async (page) => {
  await press(page, "Atlas");
  await shows(page, "#cell", /6 holes of 4 stones\s*A wins in one turn/);
  await page.locator("#map").press("ArrowUp");
  await shows(page, "#cell", /6 holes of 5 stones\s*A wins in one turn/);
  await page.locator("#map").press("Enter");
  await shows(page, "#answer", /A wins in this turn.*Passed the independent checker.*Watch/);
  await holds(page, "b6", "5");
  await page.goBack();
  await page.locator("#map").waitFor();
});

pageTest("a store is shown as a map that zooms, and a cell opens its strategy", "", async (page) => {
  const store = join(scratch, "small.db");
  mancala("survey", "-n", "6..7", "-k", "6..7", "--store", store);
  const { url, stop } = await serve("--store", store);
  try {
    await page.goto(`${url}#view=atlas`);
    await shows(page, "#atlas-size", /^4 boards$/);
    const { height } = (await page.locator("#map").boundingBox()) ?? assert.fail();
    const position = { x: 70, y: height - 60 };
    await page.locator("#map").hover({ position });
    await shows(page, "#map-tip", "6 holes of 6 stones: A wins later");
    await page.locator("#map").click({ position });
    await shows(page, "#answer", /A wins.*Passed the independent checker.*Try to beat it/);
  } finally {
    stop();
  }
});

pageTest("a bad link is explained, and its text stays text", "#position=<b id=x>1</b>", async (page) => {
  await shows(page, "#notice", /cannot be opened.*hole a1: expected a number of stones, found "<b"/);
  assert.equal(await page.locator("#notice b").count(), 0);
  await holds(page, "a1", "4");
  await page.goto(new URL("#moves=a3,a3", page.url()).href);
  await shows(page, "#notice", "move 2: hole a3 is empty");
});

pageTest(
  "any board fits a phone, and huge counts stay exact",
  "#position=1,99999999999999997:0/0,1:0",
  async (page) => {
    await pit(page, "a1").waitFor();
    await holds(page, "a2", "99,999,999,999,999,997");
    for (const [link, last] of [
      ["#players=3", "c6"],
      ["#players=8&holes=2", "h2"],
      ["#holes=10000", "a40"],
    ]) {
      await page.goto(new URL(link, page.url()).href);
      await holds(page, last, "4");
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375, link);
    }
    await page.locator("#table").evaluate((table) => table.scrollTo(0, table.scrollHeight));
    await holds(page, "b10000", "4");
  },
  { viewport: { width: 375, height: 740 }, colorScheme: "dark" },
);
