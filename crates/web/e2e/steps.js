// Things that a reader does in several tests.

import { openTab, pit, shows } from "./harness.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page) => Promise<void>} Waits until no board is on its way and the engine has had its say. */
export const settled = (page) => page.locator("#status[aria-busy=false]:not(.thinking)").waitFor();

/** @type {(page: Page, ply: number, length: number) => Promise<void>} */
export const isAt = (page, ply, length) => shows(page, "#ply-text", new RegExp(`^${ply} / ${length}$`));

/** @type {(page: Page, ...holes: string[]) => Promise<void>} */
export async function sow(page, ...holes) {
  for (const hole of holes) {
    await settled(page);
    await pit(page, hole).press("Enter");
  }
  await settled(page);
}

/** @type {(page: Page, player: string) => Promise<void>} */
export async function seatEngine(page, player) {
  await openTab(page, "Play");
  await page
    .getByRole("radiogroup", { name: `Player ${player}` })
    .getByLabel("Engine")
    .check();
}

/** @type {(page: Page) => Promise<void>} Plays the first legal hole whenever the engine does not have the move. */
export async function playOutAsA(page) {
  for (;;) {
    await settled(page);
    if (/\d to \d/.test(await page.locator("#headline").innerText())) return;
    await page.locator(".pit[aria-disabled=false]").first().press("Enter");
  }
}

/** @type {(page: Page, label: string) => import("playwright-core").Locator} */
export const field = (page, label) => page.getByLabel(label, { exact: true });

/** @type {(page: Page, selector: string) => Promise<unknown>} Waits until all of an element lies within the window. */
export const inView = (page, selector) =>
  page.waitForFunction((selector) => {
    const box = document.querySelector(selector)?.getBoundingClientRect();
    return box && box.height > 0 && box.top >= -1 && box.bottom <= innerHeight + 1;
  }, selector);
