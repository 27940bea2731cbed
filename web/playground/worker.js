// The web worker that runs the engine, so that a long search does not freeze the page.
//
// The first message that it receives is the engine's WebAssembly code. Each later message is a
// request, as JSON text. `parts/engine.js` is the page's side of this exchange.

/**
 * What the WebAssembly module exports. See `src/playground/exports.rs`.
 * @typedef {object} EngineExports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} hopsearch_reserve Returns the address of a request buffer.
 * @property {() => void} hopsearch_answer Answers the request in that buffer, by calling `tell`.
 */

/** @type {Promise<EngineExports>} */
let exported;

/**
 * @param {ArrayBuffer} code
 * @returns {Promise<EngineExports>}
 */
async function load(code) {
  // The engine calls these functions to read the clock and to send a message to the page.
  const host = {
    milliseconds: () => performance.now(),
    /** @type {(address: number, length: number) => void} */
    tell(address, length) {
      // An address arrives as a signed 32-bit integer, and `>>> 0` makes it unsigned.
      postMessage(
        new TextDecoder().decode(new Uint8Array(engine.memory.buffer, address >>> 0, length)),
      );
    },
  };
  const { instance } = await WebAssembly.instantiate(code, { host });
  const engine = /** @type {EngineExports} */ (instance.exports);
  return engine;
}

/**
 * Copies a request into the engine's memory, and has the engine answer it.
 * @param {string} request
 */
async function answer(request) {
  const [engine, text] = [await exported, new TextEncoder().encode(request)];
  const address = engine.hopsearch_reserve(text.length) >>> 0;
  new Uint8Array(engine.memory.buffer, address, text.length).set(text);
  engine.hopsearch_answer();
}

addEventListener("message", (/** @type {MessageEvent<ArrayBuffer | string>} */ { data }) => {
  if (typeof data !== "string") exported = load(data);
  else answer(data).catch((error) => postMessage(JSON.stringify({ crash: String(error) })));
});
