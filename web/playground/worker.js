// The worker. Its first message is the engine's code, and each one after is a request.

/** @type {Promise<any>} */
let exported;

/** @param {ArrayBuffer} code */
async function load(code) {
  const host = {
    milliseconds: () => performance.now(),
    /** @type {(address: number, length: number) => void} */
    tell(address, length) {
      postMessage(
        new TextDecoder().decode(new Uint8Array(engine.memory.buffer, address >>> 0, length)),
      );
    },
  };
  /** @type {any} */
  const engine = (await WebAssembly.instantiate(code, { host })).instance.exports;
  return engine;
}

/** @param {string} request */
async function answer(request) {
  const [engine, text] = [await exported, new TextEncoder().encode(request)];
  const address = engine.hopsearch_reserve(text.length) >>> 0;
  new Uint8Array(engine.memory.buffer, address, text.length).set(text);
  engine.hopsearch_answer();
}

addEventListener("message", ({ data }) => {
  if (typeof data !== "string") exported = load(data);
  else answer(data).catch((error) => postMessage(JSON.stringify({ crash: String(error) })));
});
