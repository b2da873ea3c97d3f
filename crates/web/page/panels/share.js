// Passing the line on: as a link, or as the markup of an iframe that shows the page's compact form.

import { byId, make } from "../core/dom.js";
import { isEmbedded, linkTo } from "../game/link.js";
import { gameName } from "../game/names.js";
import { messageOf, state, watch } from "../game/state.js";

const dialog = byId("share", HTMLDialogElement);

/** @type {(ply: number, view?: string) => string} */
const address = (ply, view) => new URL(linkTo(state.game, ply, view), location.href).href;

function snippet() {
  const height = state.game.start.players > 2 ? "620" : "400";
  const title = `Mancala: ${gameName(state.game)}`;
  const frame = make("iframe", { title, width: "640", height });
  // It is never put in the document, so it loads nothing.
  frame.src = address(0, "embed");
  return frame.outerHTML.replace("></", ' style="max-width: 100%; border: 0"></');
}

function openDialog() {
  byId("share-link", HTMLTextAreaElement).value = address(state.node.ply);
  byId("share-snippet", HTMLTextAreaElement).value = snippet();
  byId("share-local").hidden = !["127.0.0.1", "localhost"].includes(location.hostname);
  byId("copied").textContent = "";
  dialog.showModal();
}

/** @param {string} name */
async function copy(name) {
  const field = byId(`share-${name}`, HTMLTextAreaElement);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    byId("copied").textContent = `The ${name} is copied.`;
  } catch (error) {
    byId("copied").textContent = `The ${name} is selected, for you to copy. The browser said: ${messageOf(error)}`;
  }
}

/** Wires up the dialog, or in the compact form the way to the whole page. */
export function initShare() {
  byId("to-share").onclick = openDialog;
  for (const name of ["link", "snippet"]) byId(`copy-${name}`).onclick = () => copy(name);
  if (!isEmbedded) return;
  watch(
    () => [state.node, state.game.line],
    () => byId("to-whole").setAttribute("href", address(state.node.ply)),
  );
}
