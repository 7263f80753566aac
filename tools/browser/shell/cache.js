// A release's files: from the browser's cache if they are there and whole, or else from the host and into the cache.
// The service worker has a copy of this file, so it imports nothing.

// The page replaces `fetch` with its own.
export const fetchFromHost = fetch.bind(self);
// Milliseconds without a byte, after which a download is given up.
const STALLED = 60_000;
// The bytes before an archive's gzip stream. See archives.py.
const PREFACE = 16;

export const unpacked = (archive) =>
  new Response(new Blob([archive]).slice(PREFACE).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

async function hasHash(content, hash) {
  // Plain HTTP has no digests, but it has no cache to spoil either, and gzip checks an archive.
  if (!crypto.subtle) return true;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === hash;
}

async function receive(address, cache, { signal, onBytes }) {
  const stop = new AbortController();
  signal?.addEventListener("abort", () => stop.abort());
  let timer;
  const inTime = (step) => {
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), STALLED);
    return step.catch(() => Promise.reject(new Error("a file could not be fetched, so check that you are online")));
  };
  try {
    const response = await inTime(fetchFromHost(address, { cache, signal: stop.signal }));
    if (!response.ok) return null;
    const [reader, pieces] = [response.body.getReader(), []];
    for (let piece, size = 0; !(piece = await inTime(reader.read())).done; ) {
      pieces.push(piece.value);
      onBytes?.((size += piece.value.length));
    }
    return await new Blob(pieces).arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}

// Files are kept by their hash, so two releases never meet, and what they share is fetched once.
export class Files {
  // Those that the cache lacked, or held damaged.
  fetched = new Set();

  // One host may hold several copies of the site.
  constructor(root, onNotKept = () => {}) {
    Object.assign(this, { root, onNotKept, cacheName: `muster ${root}` });
  }

  keyOf({ address, hash }) {
    return `${this.root}kept/${hash}/${address.split("/").at(-1)}`;
  }

  async contentOf(file, options = {}) {
    const kept = await this.#kept(file).catch(() => null);
    if (kept && (await hasHash(kept, file.hash))) return kept;
    this.fetched.add(file);
    // The second try goes past the browser's HTTP cache, which may hold another release's file, or half of one.
    for (const cache of ["default", "reload"]) {
      const sent = await receive(this.root + file.address, cache, options);
      const content = sent && file.isKeptUnpacked ? await unpacked(sent).catch(() => null) : sent;
      if (content && (await hasHash(content, file.hash))) {
        await this.#keep(file, content).catch(this.onNotKept);
        return content;
      }
    }
    throw new Error("one of the site's files is missing or damaged, so try again in a few minutes");
  }

  // Starts them all, and gives a promise of each one's bytes. `onShare` hears how much of them has come.
  contentsOf(files, onShare, signal) {
    const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
    const [total, arrived] = [sum(files.map(({ size }) => size)), files.map(() => 0)];
    return files.map(async (file, place) => {
      const onBytes = (size) => {
        arrived[place] = size;
        onShare(sum(arrived) / total);
      };
      const content = await this.contentOf(file, { signal, onBytes });
      onBytes(file.size);
      return content;
    });
  }

  // A host without HTTPS has no cache, and a private window may refuse one.
  async #kept(file) {
    return (await self.caches?.match(this.keyOf(file), { cacheName: this.cacheName }))?.arrayBuffer();
  }

  async #keep(file, content) {
    const cache = await self.caches?.open(this.cacheName);
    await cache?.put(this.keyOf(file), new Response(content, { headers: { "Content-Type": file.type } }));
  }
}
