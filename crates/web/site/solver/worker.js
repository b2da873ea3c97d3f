// A worker that answers one request at a time, and keeps its solver between them.

import { Instance } from "./instance.js";

/**
 * @typedef {object} Job
 * @property {WebAssembly.Module} module
 * @property {number} memory
 * @property {string} route
 * @property {string | ArrayBuffer} body
 * @property {string} ticket A blob's address, valid for as long as the answer is wanted.
 */

/** @type {Instance | undefined} */
let instance;

/**
 * A busy worker gets no messages, and shared memory needs special headers. But it can see that an address is gone.
 * @param {string} ticket
 */
function isRevoked(ticket) {
  const request = new XMLHttpRequest();
  request.open("GET", ticket, false);
  try {
    request.send();
    return false;
  } catch {
    return true;
  }
}

/** @param {MessageEvent<Job>} event */
self.onmessage = ({ data: { module, memory, route, body, ticket } }) => {
  instance ??= new Instance(module, memory);
  const onProgress = (/** @type {string} */ progress) => self.postMessage({ progress });
  self.postMessage(instance.answer(route, body, { isStopped: () => isRevoked(ticket), onProgress }));
};
