// Reviewing a game, sharing a line, and checking a proof file.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { holds, mancala, pageTest, press, scratch, shows } from "./harness.js";
import { field, isAt } from "./steps.js";

pageTest(
  "a review marks the losing move, and leads to a better line and back",
  "#rules=kalah&holes=3&stones=3&moves=a3,b1",
  async (page) => {
    const { moves, best } = JSON.parse(mancala("solve", "--moves", "--rules", "kalah", "-n", "3", "-k", "3", "--json"));
    /** @type {(hole: string) => number} */
    const worth = (hole) => moves[Number(hole[1]) - 1].margin;
    await press(page, "Review");
    await shows(page, "#review-verdict", "until move");
    await page.locator("#graph .dot.blunder").first().waitFor();
    await press(page, "Move 1: a3, changed the outcome");
    await shows(page, "#review-move", `cost ${worth(best) - worth("a3")} and changed the outcome`);
    await press(page, new RegExp(`^Better: ${best}`));
    await shows(page, "#review-move", "off the reviewed line");
    await page.reload();
    await press(page, "Back to the game");
    await isAt(page, 1, 2);
    await page.locator("#graph").click({ position: { x: 2, y: 20 } });
    await isAt(page, 0, 2);
  },
);

pageTest(
  "the snippet's address is the line in compact form, which leads to the whole page",
  "#moves=a3,a6",
  async (page) => {
    await press(page, "Share");
    assert.equal(await page.locator("#share-link").inputValue(), page.url());
    await press(page, "Copy snippet");
    await shows(page, "#copied", "The snippet is");
    const snippet = await page.locator("#share-snippet").inputValue();
    const address = snippet.match(/^<iframe .*src="(.+?)"/)?.[1].replaceAll("&amp;", "&") ?? assert.fail(snippet);
    await page.goto("about:blank");
    await page.setViewportSize({ width: 640, height: 400 });
    await page.goto(address);
    await isAt(page, 0, 2);
    await press(page, "One move on");
    await holds(page, "a3", "0");
    assert.equal(await field(page, "Speed of sowing").isVisible(), false);
    assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 400);
    assert.match((await page.getByRole("link", { name: "Explore" }).getAttribute("href")) ?? "", /#moves=a3,a6&at=1$/);
  },
);

pageTest("a proof file is checked, whether chosen or dropped", "", async (page) => {
  const file = join(scratch, "tchuka.json");
  mancala("turn", "--rules", "tchuka", "--proof", file);
  await page.locator("#proof-file").setInputFiles(file);
  await shows(page, "#checked", /tchuka\.json\s*Holds/);
  await press(page, "Close");

  const proof = JSON.parse(readFileSync(file, "utf8"));
  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "<b>short.json"));
      document.body.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
    },
    JSON.stringify({ ...proof, line: proof.line.slice(0, -1) }),
  );
  await shows(page, "#checked", /<b>short\.json\s*Rejected.*does not hold/);
});
