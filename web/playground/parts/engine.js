// Sends requests to the engine, which runs in a web worker (see `worker.js`). The worker answers one
// request at a time, so the others wait in a queue.

import { findElement } from "shared/dom.js";
import { inProse } from "shared/words.js";

/** @import { Answers, Reply, Request, WorkerMessage } from "playground/types.js" */

/**
 * A running request that is no longer wanted gets this long to finish by itself. After that its
 * worker is terminated, which loses the pattern databases that the worker has built.
 */
const GRACE_MILLISECONDS = 300;

/** @type {Promise<ArrayBuffer> | undefined} The WebAssembly code, which is unpacked only once. */
let engineCode;

/** Returns the engine's code. The page stores it compressed with gzip and encoded in Base64. */
function unpackEngine() {
  const packed = Uint8Array.from(atob(findElement("#engine", HTMLScriptElement).text), (byte) =>
    byte.charCodeAt(0),
  );
  return new Response(
    new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
}

/**
 * A request that has not been answered yet.
 * @typedef {{ asker: string, request: Request, resolve: (reply: Reply<unknown>) => void }} Job
 */

/**
 * The engines of the views about a board. `quick` answers short requests, and the others may take long.
 * @typedef {{ quick: Engine, game: Engine, searches: Engine, dealer: Engine }} Engines
 */

export class Engine {
  /** @type {Promise<Worker> | undefined} */
  #worker;
  /** @type {Job | undefined} */
  #running;
  /** @type {Job[]} */
  #waiting = [];

  /**
   * @param {(asker: string | null, news?: string) => void} onNews Called when a request starts, and
   *   with each progress report. `asker` is null when the engine becomes idle.
   */
  constructor(onNews = () => {}) {
    this.onNews = onNews;
  }

  /**
   * Queues a request. If the same asker has an earlier request, that one is dropped, and its promise
   * never settles.
   * @template {keyof Answers} Task
   * @param {string} asker Names who is asking. The status line shows this name.
   * @param {Request<Task>} request
   * @returns {Promise<Reply<Answers[Task]>>}
   */
  ask(asker, request) {
    this.drop((other) => other === asker);
    return new Promise((resolve) => {
      this.#waiting.push({
        asker,
        request,
        // The task decides what type of answer the engine sends.
        resolve: (reply) => resolve(/** @type {Reply<Answers[Task]>} */ (reply)),
      });
      this.#next();
    });
  }

  /**
   * Drops the requests of some askers, who then get no reply.
   * @param {(asker: string) => boolean} isUnwanted
   */
  drop(isUnwanted) {
    this.#waiting = this.#waiting.filter((job) => !isUnwanted(job.asker));
    const job = this.#running;
    if (!job || !isUnwanted(job.asker)) return;
    job.resolve = () => {};
    setTimeout(() => this.#running === job && this.#abandon("It was dropped."), GRACE_MILLISECONDS);
  }

  /**
   * Ends the running request and all the waiting ones.
   * @param {string} error The error message that each of them gets as its reply.
   */
  stop(error) {
    for (const job of this.#waiting.splice(0)) job.resolve({ error });
    if (this.#running) this.#abandon(error);
  }

  /**
   * Ends the running request by terminating the worker. There is no gentler way: a busy worker reads
   * no messages, and a page that is opened from a file cannot share a stop flag with it in memory.
   * @param {string} error
   */
  #abandon(error) {
    this.#worker?.then(
      (worker) => worker.terminate(),
      () => {},
    );
    this.#worker = undefined;
    this.#finish({ error });
  }

  /** @param {Reply<unknown>} reply */
  #finish(reply) {
    this.#running?.resolve(reply);
    this.#running = undefined;
    this.#next();
  }

  /**
   * Starts the next waiting request, unless one is running. It starts a worker if there is none.
   */
  #next() {
    if (this.#running) return;
    const job = (this.#running = this.#waiting.shift());
    this.onNews(job?.asker ?? null);
    if (!job) return;
    this.#worker ??= this.#start();
    this.#worker.then(
      (worker) => this.#running === job && this.#post(worker, job),
      (error) => this.#running === job && this.#abandon(`The engine could not start: ${error}`),
    );
  }

  /**
   * @param {Worker} worker
   * @param {Job} job
   */
  #post(worker, job) {
    worker.onmessage = ({ data }) => {
      if (this.#running !== job) return;
      /** @type {WorkerMessage} */
      const message = JSON.parse(data);
      if ("news" in message) this.onNews(job.asker, message.news);
      else if ("crash" in message)
        this.#abandon(`The engine failed, perhaps for lack of memory: ${message.crash}`);
      else this.#finish(message.error ? { error: inProse(message.error) } : message);
    };
    worker.postMessage(JSON.stringify(job.request));
  }

  async #start() {
    const code = await (engineCode ??= unpackEngine());
    // The import map holds the worker's script, like every other module, as a `data:` URL.
    const worker = new Worker(import.meta.resolve("playground/worker.js"), { type: "module" });
    worker.postMessage(code);
    return worker;
  }
}
