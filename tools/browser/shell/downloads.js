// The worker's archives: from the browser's cache if they are there, or else from the host and into the cache.
import release from "./release.js";
import { root } from "./root.js";

// A host without HTTPS has no cache, and a private window may refuse one.
const cache = Promise.resolve(self.caches?.open(`muster ${root} archives`)).catch(() => null);

async function fromHost(address, onBytes) {
  const response = await fetch(address).catch(() => null);
  if (!response) throw new Error("a file could not be fetched, so check that you are online");
  if (!response.ok) throw new Error("a file is missing from the site, so reload the page");
  const [reader, pieces] = [response.body.getReader(), []];
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    pieces.push(piece.value);
    onBytes(piece.value.length);
  }
  return new Blob(pieces);
}

const unzipped = (stream) => new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

async function contentOf({ address, size }, onBytes) {
  const kept = await (await cache)?.match(root + address);
  if (kept) {
    onBytes(size);
    return unzipped(kept.body);
  }
  const packed = await fromHost(root + address, onBytes);
  // Unpacking comes first, since it checks that the file arrived whole.
  const content = await unzipped(packed.stream());
  await (await cache)?.put(root + address, new Response(packed)).catch(() => {
    postMessage({ warning: "This browser's storage is full, so Muster will not work offline." });
  });
  return content;
}

// Starts them all, tells the page how far they have come, and gives a promise of each one's bytes.
export function download(names, stage) {
  const archives = names.map((name) => release.archives[name]);
  const total = archives.reduce((sum, { size }) => sum + size, 0);
  let arrived = 0;
  const onBytes = (count) => postMessage({ stage: { ...stage, share: (arrived += count) / total } });
  onBytes(0);
  return archives.map((archive) => contentOf(archive, onBytes));
}
