// The engine, in a worker that answers one request at a time.

/** A request that is no longer wanted gets this long to end, since to stop it loses the tables. */
const GRACE_MILLISECONDS = 300;

/** @type {Promise<ArrayBuffer>} */
let engineCode;

function unpackEngine() {
  const packed = Uint8Array.from(atob(document.getElementById("engine").textContent), (byte) =>
    byte.charCodeAt(0),
  );
  return new Response(
    new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
}

/** @typedef {{ asker: string, request: object, resolve: (reply: Reply) => void }} Job */

export class Engine {
  /** @type {Promise<Worker>} */
  #worker = null;
  /** @type {Job} */
  #running = null;
  /** @type {Job[]} */
  #waiting = [];

  /** @param {(asker: ?string, news?: string) => void} onNews Told who it works for, or `null` once it is idle. */
  constructor(onNews = () => {}) {
    this.onNews = onNews;
  }

  /**
   * An asker's earlier request is dropped, and is never answered.
   * @param {string} asker
   * @param {object} request
   * @returns {Promise<Reply>}
   */
  ask(asker, request) {
    this.drop((other) => other === asker);
    return new Promise((resolve) => {
      this.#waiting.push({ asker, request, resolve });
      this.#next();
    });
  }

  /** @param {(asker: string) => boolean} isUnwanted */
  drop(isUnwanted) {
    this.#waiting = this.#waiting.filter((job) => !isUnwanted(job.asker));
    const job = this.#running;
    if (!job || !isUnwanted(job.asker)) return;
    job.resolve = () => {};
    setTimeout(() => this.#running === job && this.#abandon("It was dropped."), GRACE_MILLISECONDS);
  }

  /** @param {string} error What each asker is told. */
  stop(error) {
    for (const job of this.#waiting.splice(0)) job.resolve({ error });
    if (this.#running) this.#abandon(error);
  }

  /**
   * A page from a file shares no memory with its worker, so a search can only be ended with it.
   * @param {string} error
   */
  #abandon(error) {
    this.#worker.then(
      (worker) => worker.terminate(),
      () => {},
    );
    this.#worker = null;
    this.#finish({ error });
  }

  /** @param {Reply} reply */
  #finish(reply) {
    this.#running.resolve(reply);
    this.#running = null;
    this.#next();
  }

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
      const { news, crash, ...reply } = JSON.parse(data);
      if (news) this.onNews(job.asker, news);
      else if (crash) this.#abandon(`The engine failed, perhaps for lack of memory: ${crash}`);
      else this.#finish(reply);
    };
    worker.postMessage(JSON.stringify(job.request));
  }

  async #start() {
    const code = await (engineCode ??= unpackEngine());
    const worker = new Worker(import.meta.resolve("playground/worker.js"), { type: "module" });
    worker.postMessage(code);
    return worker;
  }
}
