// The page's side of the worker that runs the app: one request at a time, each kept before it is answered.
import { announce, showProgress, withdraw } from "./notices.js";
import { inApp, root } from "./root.js";
import { EMPTY } from "./storage.js";

// Milliseconds. Work that ends sooner needs no notice, and is not worth starting Python again to be rid of.
const PATIENCE = 1000;
const CANCELLED = "Cancelled. Nothing was changed.";
const FULL =
  "This browser's storage is full, so that change was not kept. " +
  "Download a backup from the Barracks page, then make room on this device.";
const REFUSED = "This browser refused to use its storage, so nothing was changed.";

// An answer that comes from the shell, since the app gave none.
class Refusal extends Error {}

const refusal = (text) => new Response(text, { status: 503, headers: { "Content-Type": "text/plain" } });

// A worker hears no message while Python runs, and shared memory needs special headers from the host.
// But it can ask whether this address still answers.
class Permit {
  address = URL.createObjectURL(new Blob(["yes"]));
  revokedAt = Infinity;

  revoke() {
    URL.revokeObjectURL(this.address);
    this.revokedAt = Math.min(this.revokedAt, performance.now());
  }
}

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

  #end(reason) {
    this.#worker?.terminate();
    this.#worker = null;
    this.#listener?.reject(new Refusal(reason));
  }

  #fail(cause) {
    const reason = `Muster stopped: ${cause}. Nothing was changed.`;
    if (this.#stage?.isStart) announce("start", reason, { Reload: () => location.reload() });
    this.#end(reason);
  }

  async #takeTurn(request, isQuiet) {
    request.signal.throwIfAborted();
    const permit = new Permit();
    // A change goes ahead even if nobody waits for its answer, as it would on a server.
    if (request.method === "GET") request.signal.addEventListener("abort", () => permit.revoke());
    const watch = isQuiet ? null : this.#watch(permit);
    try {
      const { method, url, headers } = request;
      const body = new Uint8Array(await request.arrayBuffer());
      const asked = { method, address: inApp(new URL(url)), headers: [...headers], body };
      let answer = null;
      while (!answer) answer = await this.#attempt(asked, permit);
      const response = new Response(answer.body.length ? answer.body : null, answer);
      return Object.defineProperty(response, "url", { value: root + answer.address.slice(1) });
    } catch (error) {
      if (error instanceof Refusal) return refusal(error.message);
      const reason = error?.name === "QuotaExceededError" ? FULL : `${REFUSED} ${error?.message}`;
      announce("storage", reason);
      return refusal(reason);
    } finally {
      permit.revoke();
      clearInterval(watch);
      withdraw("progress");
    }
  }

  // Shows how a request is going. If it goes on after it was told to stop, Python is started again.
  #watch(permit) {
    let since = performance.now();
    return setInterval(() => {
      const [stage, now] = [this.#stage, performance.now()];
      if (stage?.isStart) since = now;
      if (this.#listener && now - Math.max(since, permit.revokedAt) > PATIENCE) {
        this.#end(CANCELLED);
        this.#start();
      } else if (stage || now - since > PATIENCE) {
        showProgress(stage?.text ?? "Working…", stage?.share, stage?.isStart ? null : () => permit.revoke());
      } else withdraw("progress");
    }, 100);
  }

  // Gives null if the request must be made again: another tab wrote first, or a package had to be fetched.
  async #attempt(request, permit) {
    if (!this.#worker) this.#start();
    const { index, changes } = await this.storage.changesSince(this.#known);
    this.#known = index;
    const { answer, made, trouble } = await this.#ask({ request, changes, permit: permit.address });
    // Until they are kept, these files match no stored version, so the next attempt would put them right.
    const unkept = [...made.keys()].map((path) => [path, "unkept"]);
    this.#known = { versions: new Map([...index.versions, ...unkept]) };
    if (permit.revokedAt < Infinity) throw new Refusal(CANCELLED);
    if (trouble) throw new Refusal(trouble);
    if (!answer || !made.size) return answer;
    const kept = await this.storage.keep(index, made);
    if (kept) this.#known = kept;
    return kept && answer;
  }

  #ask(message) {
    return new Promise((resolve, reject) => {
      if (!this.#worker) throw new Refusal("Muster could not start. Reload the page to try again.");
      this.#listener = { resolve, reject };
      this.#worker.postMessage(message);
    }).finally(() => (this.#listener = null));
  }
}
