// One instance of a WebAssembly module of crates/wasm, and the host functions that it imports.

/**
 * @typedef {object} Watcher
 * @property {() => boolean} isStopped Asked often during a search.
 * @property {(progress: string) => void} onProgress
 */

/**
 * How a request ended. After a `crash`, or with `exhaustedAt` bytes, the instance is of no more use.
 * @typedef {{reply?: string, refusal?: string, crash?: string, exhaustedAt?: number}} Ending
 */

/** As `Message` in host.rs. */
const MESSAGES = /** @type {const} */ (["reply", "refusal", "crash", "progress"]);

export class Instance {
  /** @type {{memory: WebAssembly.Memory, answer: (memory: number) => void}} */
  #exports;
  #memory;
  /** @type {Uint8Array[]} */
  #unread = [];
  /** @type {Ending} */
  #ending = {};
  /** @type {Watcher | undefined} */
  #watcher;

  /**
   * @param {WebAssembly.Module} module
   * @param {number} memory The bytes that its searches may take.
   */
  constructor(module, memory) {
    const host = {
      now: () => performance.now(),
      is_stopped: () => this.#watcher?.isStopped(),
      receive: this.#receive.bind(this),
      send: this.#send.bind(this),
    };
    this.#exports = /** @type {any} */ (new WebAssembly.Instance(module, { host }).exports);
    this.#memory = memory;
  }

  /** @type {(address: number, length: number) => Uint8Array} An address past 2 GiB arrives as a negative number. */
  #bytes = (address, length) => new Uint8Array(this.#exports.memory.buffer, address >>> 0, length);

  /** @type {(address: number, room: number) => number} */
  #receive(address, room) {
    const [next = new Uint8Array(), ...later] = this.#unread;
    const part = next.subarray(0, room);
    this.#bytes(address, part.length).set(part);
    this.#unread = next.length > room ? [next.subarray(room), ...later] : later;
    return part.length;
  }

  /** @type {(kind: number, address: number, length: number) => void} */
  #send(kind, address, length) {
    const [message, text] = [MESSAGES[kind], new TextDecoder().decode(this.#bytes(address, length))];
    if (message === "progress") this.#watcher?.onProgress(text);
    else this.#ending = { [message]: text };
  }

  /**
   * Runs a handler to its end.
   * @param {string} route
   * @param {string | ArrayBuffer} body
   * @param {Watcher} [watcher]
   * @returns {Ending}
   */
  answer(route, body, watcher) {
    const encoder = new TextEncoder();
    const bytes = typeof body === "string" ? encoder.encode(body) : new Uint8Array(body);
    [this.#unread, this.#ending, this.#watcher] = [[encoder.encode(`${route}\n`), bytes], {}, watcher];
    try {
      this.#exports.answer(this.#memory);
      return this.#ending;
    } catch (error) {
      if (this.#ending.crash) return this.#ending;
      // A panic sends its message before it traps. A failed allocation only traps.
      const isExhausted = error instanceof WebAssembly.RuntimeError && /unreachable/i.test(error.message);
      return isExhausted ? { exhaustedAt: this.#exports.memory.buffer.byteLength } : { crash: `${error}` };
    }
  }
}
