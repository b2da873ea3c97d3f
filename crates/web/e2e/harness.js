// Starts `mancala serve` and a headless Chromium, and gives each test a fresh page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const BINARY = process.env.MANCALA ?? fileURLToPath(new URL("../../../target/debug/mancala", import.meta.url));
const CHROMIUM = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

/** A folder for the files that tests make. */
export const scratch = mkdtempSync(join(tmpdir(), "mancala-"));
const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });

/**
 * Runs the command, and throws unless it exits with 0.
 * @param {string[]} args
 */
export const mancala = (...args) => execFileSync(BINARY, args, { encoding: "utf8", stdio: "pipe" });

/**
 * Starts a server on a free port.
 * @param {string[]} args
 */
export async function serve(...args) {
  const server = spawn(BINARY, ["serve", "--port", "0", ...args], { stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(server.stdout)) {
    return { url: line.match(/http\S+/)?.[0] ?? assert.fail(line), stop: () => server.kill() };
  }
  throw new Error("the server did not start");
}

const server = await serve();
after(async () => {
  server.stop();
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/**
 * A test of the page. It also fails on an uncaught error, and on any request that leaves this machine.
 * @param {string} name
 * @param {string} link What follows the server's address.
 * @param {(page: Page) => Promise<void>} steps
 * @param {BrowserContextOptions} [options]
 */
export function pageTest(name, link, steps, options) {
  test(name, async () => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    /** @type {string[]} */
    const faults = [];
    try {
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
      page.on("request", (request) => new URL(request.url()).hostname !== "127.0.0.1" && faults.push(request.url()));
      await page.goto(server.url + link);
      await page.locator("#status[aria-busy=false]").waitFor({ state: "attached" });
      await steps(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
export const shows = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();

/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page, name: string) => Promise<void>} */
export const openTab = (page, name) => page.getByRole("tab", { name }).click();

/** @type {(page: Page, name: string) => import("playwright-core").Locator} A pit, as a screen reader finds it. */
export const pit = (page, name) => page.getByRole("button", { name: new RegExp(`^${name}:`) });

/** @type {(page: Page, name: string, stones: string) => Promise<void>} */
export const holds = (page, name, stones) => pit(page, `${name}(?=: ${stones} stone)`).waitFor();
