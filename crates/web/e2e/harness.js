// Starts a headless browser and what serves the page, and gives each test a fresh page.
// ENGINE is chromium or firefox. With SITE, the page is that static folder, and otherwise `mancala serve`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
// Later releases begin each session with a command that Firefox ESR 153 does not know.
import { firefox } from "playwright-for-firefox";
import { host, serve } from "./hosts.js";

export { mancala, serve } from "./hosts.js";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

/** @type {(program: string) => string} */
const which = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

const LOCAL = /^(blob:)?http:\/\/(127\.0\.0\.1|localhost):/;
const IS_FIREFOX = process.env.ENGINE === "firefox";

/** @type {Map<boolean, Promise<Browser>>} */
const browsers = new Map();

/**
 * Playwright drives a stock Firefox over WebDriver BiDi, which cannot emulate reduced motion. So there each of the two
 * settings has a browser of its own.
 * @param {boolean} isStill
 */
function browserFor(isStill) {
  const launch = () =>
    IS_FIREFOX
      ? firefox.launch({
          channel: "moz-firefox",
          executablePath: process.env.FIREFOX ?? which("firefox-esr"),
          firefoxUserPrefs: {
            "ui.prefersReducedMotion": Number(isStill),
            "ui.useOverlayScrollbars": 1,
            // The list of downloads would take the keyboard.
            "browser.download.alwaysOpenPanel": false,
          },
          downloadsPath,
        })
      : chromium.launch({
          executablePath: process.env.CHROMIUM ?? which("chromium"),
          args: ["--disable-gpu", "--disable-quic"],
          downloadsPath,
        });
  const key = IS_FIREFOX && isStill;
  const browser = browsers.get(key) ?? /** @type {Promise<Browser>} */ (launch());
  browsers.set(key, browser);
  return browser;
}

/** A folder for the files that tests make. */
export const scratch = mkdtempSync(join(tmpdir(), "mancala-"));
const downloadsPath = join(scratch, "downloads");
mkdirSync(downloadsPath);
const server = await (process.env.SITE ? host() : serve());
after(async () => {
  server.stop();
  for (const browser of browsers.values()) await (await browser).close();
  rmSync(scratch, { recursive: true });
});

/**
 * A test of the page. It also fails on an uncaught error, and on any request that leaves this machine.
 * @param {string} name
 * @param {string} link What follows the page's address.
 * @param {(page: Page) => Promise<void>} steps
 * @param {BrowserContextOptions} [options]
 */
export function pageTest(name, link, steps, options) {
  test(name, { timeout: 300_000 }, async (running) => {
    const browser = await browserFor(options?.reducedMotion !== "no-preference");
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    running.after(() => context.close());
    /** @type {string[]} */
    const faults = [];
    const page = await context.newPage();
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
    page.on("request", (request) => LOCAL.test(request.url()) || faults.push(request.url()));
    await page.goto(server.url + link);
    await page.locator("#status[aria-busy=false]").waitFor({ state: "attached" });
    await steps(page);
    assert.deepEqual(faults, []);
  });
}

/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
export const shows = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();

/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/**
 * Presses a button, and returns the path of the file that it saves. Firefox tells Playwright nothing of it.
 * @type {(page: Page, name: string) => Promise<string>}
 */
export async function download(page, name) {
  const earlier = readdirSync(downloadsPath);
  await press(page, name);
  for (let tries = 0; tries < 600; tries++) {
    const added = readdirSync(downloadsPath).filter((file) => !earlier.includes(file));
    const path = added.length === 1 && !/\.(part|crdownload)$/.test(added[0]) && join(downloadsPath, added[0]);
    if (path && statSync(path).size > 0) return path;
    await page.waitForTimeout(50);
  }
  throw new Error(`“${name}” saved no file`);
}

/** @type {(page: Page, name: string) => Promise<void>} */
export const openTab = (page, name) => page.getByRole("tab", { name }).click();

/** @type {(page: Page, name: string) => import("playwright-core").Locator} A pit, as a screen reader finds it. */
export const pit = (page, name) => page.getByRole("button", { name: new RegExp(`^${name}:`) });

/** @type {(page: Page, name: string, stones: string) => Promise<void>} */
export const holds = (page, name, stones) => pit(page, `${name}(?=: ${stones} stone)`).waitFor();
