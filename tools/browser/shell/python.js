// The page's side of the worker that runs the app: one request at a time, each kept before it is answered.
import { announce, showProgress, withdraw } from "./notices.js";
import { inApp, root } from "./root.js";
import { EMPTY } from "./storage.js";

// Milliseconds. Work that ends sooner needs no notice, and is not worth starting Python again to stop.
const PATIENCE = 1000;
const CANCELLED = "Cancelled. Nothing was changed.";
const FULL =
  "This browser's storage is full, so that change was not kept. " +
  "Download a backup from the Barracks page, then make room on this device.";

// An answer that comes from the shell, since the app gave none.
class Refusal extends Error {}

const refusal = (text) => new Response(text, { status: 503, headers: { "Content-Type": "text/plain" } });

export class Python {
  #queue = Promise.resolve();
  #unkeptChanges = 0;
  #worker;
  // What the worker's folder holds.
  #known;
  // Whoever waits for the worker's next reply.
  #listener;
  // What the worker is doing, if it is not simply answering.
  #stage;

  constructor(storage) {
    this.storage = storage;
    this.started = new Promise((resolve) => (this.onStarted = resolve));
    this.#start();
  }

  hasUnkeptChange() {
    return this.#unkeptChanges > 0;
  }

  // As window.fetch.
  fetch(request, { isQuiet = false } = {}) {
    const isChange = request.method !== "GET";
    this.#unkeptChanges += isChange;
    const turn = this.#queue.then(() => this.#takeTurn(request, isQuiet));
    this.#queue = turn.catch(() => {}).then(() => (this.#unkeptChanges -= isChange));
    const aborted = new Promise((_, reject) => {
      request.signal.addEventListener("abort", () => reject(request.signal.reason));
    });
    return Promise.race([turn, aborted]);
  }

  #start() {
    this.#known = EMPTY;
    this.#stage = { text: "Starting Muster…", share: 0, isStart: true };
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = (event) => this.#fail(event.message ?? "its files could not be fetched");
    this.#worker.onmessage = ({ data }) => {
      if (data.failure) this.#fail(data.failure);
      else if (data.reply) this.#listener.resolve(data.reply);
      else if (data.warning) announce("storage", data.warning);
      else this.#stage = data.stage;
      if (data.isStarted) this.onStarted();
    };
  }

  // Python cannot be interrupted without special headers from the host, so stopping it means ending it.
  #stop(reason) {
    this.#worker?.terminate();
    this.#worker = null;
    this.#listener?.reject(new Refusal(reason));
  }

  #cancel() {
    this.#stop(CANCELLED);
    this.#start();
  }

  #fail(cause) {
    const reason = `Muster stopped: ${cause}. Nothing was changed.`;
    if (this.#stage?.isStart) announce("start", reason, { Reload: () => location.reload() });
    this.#stop(reason);
  }

  async #takeTurn(request, isQuiet) {
    request.signal.throwIfAborted();
    const watch = isQuiet ? null : this.#watch(request);
    try {
      const body = new Uint8Array(await request.arrayBuffer());
      const asked = { method: request.method, address: inApp(new URL(request.url)), headers: [...request.headers], body };
      let answer = null;
      while (!answer) answer = await this.#attempt(asked);
      const response = new Response(answer.body.length ? answer.body : null, answer);
      return Object.defineProperty(response, "url", { value: root + answer.address.slice(1) });
    } catch (error) {
      if (error instanceof Refusal) return refusal(error.message);
      const isFull = error?.name === "QuotaExceededError";
      const reason = isFull ? FULL : `This browser refused to use its storage, so nothing was changed: ${error?.message}`;
      announce("storage", reason);
      return refusal(reason);
    } finally {
      clearInterval(watch);
      withdraw("progress");
    }
  }

  // Shows how a request is going, and stops a long one that nobody waits for any more.
  #watch(request) {
    let since = performance.now();
    return setInterval(() => {
      const stage = this.#stage;
      if (stage?.isStart) since = performance.now();
      const isLong = performance.now() - since > PATIENCE;
      const cancel = stage?.isStart ? null : () => this.#listener && this.#cancel();
      if (isLong && request.signal.aborted && request.method === "GET") cancel();
      else if (stage || isLong) showProgress(stage?.text ?? "Working…", stage?.share, cancel);
      else withdraw("progress");
    }, 100);
  }

  // Gives null if the request must be made again: another tab wrote first, or a package had to be fetched.
  async #attempt(request) {
    if (!this.#worker) this.#start();
    const { index, changes } = await this.storage.changesSince(this.#known);
    this.#known = index;
    const { answer, made } = await this.#ask({ request, changes });
    if (!made.size) return answer;
    // Until they are kept, these files match no stored version, so the next attempt would put them right.
    this.#known = { versions: new Map([...index.versions, ...[...made.keys()].map((path) => [path, "unkept"])]) };
    const kept = answer && (await this.storage.keep(index, made));
    if (!kept) return null;
    this.#known = kept;
    return answer;
  }

  #ask(message) {
    return new Promise((resolve, reject) => {
      if (!this.#worker) throw new Refusal("Muster could not start. Reload the page to try again.");
      this.#listener = { resolve, reject };
      this.#worker.postMessage(message);
    }).finally(() => (this.#listener = null));
  }
}
