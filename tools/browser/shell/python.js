// The page's side of the worker that runs the app: one request at a time, each kept before it is answered.
import { Files, unpacked } from "./cache.js";
import { announce, showProgress, withdraw } from "./notices.js";
import release from "./release.js";
import { inApp, root } from "./root.js";
import { EMPTY } from "./storage.js";

// Milliseconds. Work that ends sooner needs no notice, and is not worth starting Python again to be rid of.
const PATIENCE = 1000;
const CANCELLED = "Cancelled. Nothing was changed.";
const FULL = "This browser's storage is full, so that change was not kept. Download a backup, then make room on this device.";
const NOT_OFFLINE = "This browser's storage is full, so Muster will not work offline.";
const REFUSED = "This browser refused to use its storage, so nothing was changed.";

// Stands for the answer to a request that needs the packages that make PDFs.
const NEEDS_PACKAGES = Symbol();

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

// This takes no turn, so other requests are answered meanwhile.
async function fetchLatePackages() {
  const stop = new AbortController();
  const onShare = (share) => stop.signal.aborted || showProgress("pdf", "Getting ready to make PDFs…", share, { Cancel: () => stop.abort() });
  onShare(0);
  try {
    const files = new Files(root, () => announce("offline", NOT_OFFLINE));
    const archives = files.contentsOf(release.latePackages.map((name) => release.archives[name]), onShare, stop.signal);
    return await Promise.all(archives.map((archive) => archive.then(unpacked)));
  } catch (error) {
    throw new Refusal(stop.signal.aborted ? CANCELLED : `The PDF was not made: ${error.message}. You can print the HTML instead.`);
  } finally {
    stop.abort();
    withdraw("pdf");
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
  // How much of Python has arrived, until it has started.
  #share;
  #fetchingLate;

  // `onKept` hears of each change that is stored, and `rescueButtons` gives a notice its way to the saves.
  constructor(storage, { onStarted, onKept, rescueButtons }) {
    Object.assign(this, { storage, onStarted, onKept, rescueButtons });
    this.#start();
  }

  get isRunning() {
    return Boolean(this.#worker) && this.#share === null;
  }

  get hasStopped() {
    return !this.#worker;
  }

  hasUnkeptChange() {
    return this.#unkeptChanges > 0;
  }

  // As window.fetch.
  fetch(request, { isQuiet = false } = {}) {
    const isChange = request.method !== "GET";
    this.#unkeptChanges += isChange;
    const answer = this.#answer(request, isQuiet).finally(() => (this.#unkeptChanges -= isChange));
    const aborted = new Promise((_, reject) => {
      request.signal.addEventListener("abort", () => reject(request.signal.reason));
    });
    return Promise.race([answer, aborted]);
  }

  async #answer(request, isQuiet) {
    const body = request.arrayBuffer();
    const inTurn = (packages) => {
      const turn = this.#queue.then(async () => this.#takeTurn(request, await body, packages, isQuiet));
      this.#queue = turn.catch(() => {});
      return turn;
    };
    try {
      let answer = await inTurn([]);
      while (answer === NEEDS_PACKAGES) {
        this.#fetchingLate ??= fetchLatePackages().finally(() => (this.#fetchingLate = null));
        answer = await inTurn(await this.#fetchingLate);
      }
      const response = new Response(answer.body.length ? answer.body : null, answer);
      return Object.defineProperty(response, "url", { value: root + answer.address.slice(1) });
    } catch (error) {
      if (error instanceof Refusal) return refusal(error.message);
      request.signal.throwIfAborted();
      const reason = error?.name === "QuotaExceededError" ? FULL : `${REFUSED} ${error?.message}`;
      announce("storage", reason, await this.rescueButtons());
      return refusal(reason);
    }
  }

  #start() {
    this.#known = EMPTY;
    this.#share = 0;
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = (event) => this.#fail(event.message ?? "its files could not be fetched");
    this.#worker.onmessage = ({ data }) => {
      if (data.failure) this.#fail(data.failure);
      else if (data.reply) this.#listener.resolve(data.reply);
      else if (data.isNotKept) announce("offline", NOT_OFFLINE);
      else this.#share = data.share;
      if (data.share !== null) return;
      withdraw("stopped");
      this.onStarted();
    };
  }

  #end(reason) {
    this.#worker?.terminate();
    this.#worker = null;
    this.#listener?.reject(new Refusal(reason));
  }

  async #fail(cause) {
    const reason = `Muster stopped: ${cause}. Nothing was changed.`;
    this.#end(reason);
    announce("stopped", reason, { Reload: () => location.reload(), ...(await this.rescueButtons()) });
  }

  async #takeTurn(request, body, packages, isQuiet) {
    request.signal.throwIfAborted();
    const permit = new Permit();
    // A change goes ahead even if nobody waits for its answer, as it would on a server.
    if (request.method === "GET") request.signal.addEventListener("abort", () => permit.revoke());
    const watch = isQuiet ? null : this.#watch(permit);
    try {
      const { method, url, headers } = request;
      const asked = { method, address: inApp(new URL(url)), headers: [...headers], body: new Uint8Array(body) };
      let answer = null;
      while (!answer) answer = await this.#attempt(asked, packages, permit);
      return answer;
    } finally {
      permit.revoke();
      clearInterval(watch);
      withdraw("progress");
    }
  }

  // Shows how a request is going. If it goes on after it was told to stop, Python is started again.
  #watch(permit) {
    let [since, whileStarting] = [performance.now(), {}];
    if (!this.isRunning) this.rescueButtons().then((buttons) => (whileStarting = buttons));
    return setInterval(() => {
      const now = performance.now();
      if (!this.isRunning) {
        since = now;
        showProgress("progress", "Starting Muster…", this.#share, whileStarting);
      } else if (this.#listener && now - Math.max(since, permit.revokedAt) > PATIENCE) {
        this.#end(CANCELLED);
        this.#start();
      } else if (now - since > PATIENCE) showProgress("progress", "Working…", undefined, { Cancel: () => permit.revoke() });
      else withdraw("progress");
    }, 100);
  }

  // Gives null if the request must be made again, since another tab wrote first.
  async #attempt(request, packages, permit) {
    if (!this.#worker) this.#start();
    const { index, changes } = await this.storage.changesSince(this.#known);
    this.#known = index;
    const { answer, made } = await this.#ask({ request, changes, packages, permit: permit.address });
    // Until they are kept, these files match no stored version, so the next attempt would put them right.
    const unkept = [...made.keys()].map((path) => [path, "unkept"]);
    this.#known = { versions: new Map([...index.versions, ...unkept]) };
    if (permit.revokedAt < Infinity) throw new Refusal(CANCELLED);
    if (!answer) return NEEDS_PACKAGES;
    if (!made.size) return answer;
    const kept = await this.storage.keep(index, made);
    if (!kept) return null;
    this.#known = kept;
    withdraw("storage");
    this.onKept();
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
