// The banner that says what went wrong.

import { byId } from "./dom.js";

/** @param {string} text The empty text hides the banner. */
export function notify(text) {
  byId("notice").hidden = text === "";
  byId("notice-text").textContent = text;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : `${error}`;
}

/**
 * Shows an error, unless it only says that the page gave up a request itself.
 * @param {unknown} error
 */
export function report(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const message = messageOf(error);
  notify(message.charAt(0).toUpperCase() + message.slice(1));
}
