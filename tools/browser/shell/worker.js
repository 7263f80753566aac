// Runs the app on Pyodide, away from the page. Each message brings a request, and any news of the barracks.
import { fetchFromHost, Files } from "./cache.js";
import { Folder } from "./folder.js";
import release from "./release.js";
import { root, rootPath } from "./root.js";

const BARRACKS = "/barracks";
// In milliseconds. See precompile.py.
const MODIFIED = 1000;
const files = new Files(root, () => postMessage({ isNotKept: true }));
let sitePackages;

const addressOf = (bytes, type) => URL.createObjectURL(new Blob([bytes], { type }));
const asModule = (bytes) => import(addressOf(bytes, "text/javascript"));

// See `packed` in archives.py.
function unpack(FS, archive) {
  const bytes = new Uint8Array(archive);
  let start = bytes.indexOf(10) + 1;
  let lastFolder;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    const path = `${sitePackages}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (folder !== lastFolder) FS.mkdirTree((lastFolder = folder));
    FS.writeFile(path, bytes.subarray(start, (start += size)), { canOwn: true });
    FS.utime(path, MODIFIED, MODIFIED);
  }
}

// A browser keeps the machine code that it makes of WebAssembly, but only if a service worker answered for it.
async function webAssembly(content) {
  const { python } = release.archives;
  const kept = await fetchFromHost(files.keyOf(python)).catch(() => null);
  const isServed = kept?.ok && kept.headers.get("Content-Type") === python.type;
  return isServed ? kept : new Response(content, { headers: { "Content-Type": python.type } });
}

async function start() {
  const archives = ["loader", "runtime", "python", "standard", "muster"].map((name) => release.archives[name]);
  const contents = files.contentsOf(archives, (share) => postMessage({ share }));
  const [{ loadPyodide }, runtime, python, standard, muster] = await Promise.all([
    ...contents.slice(0, 2).map((script) => script.then(asModule)),
    ...contents.slice(2),
  ]);
  // Pyodide has no setting for where its WebAssembly comes from, only for the folder that it fetches from.
  self.fetch = (address, options) =>
    String(address).endsWith("pyodide.asm.wasm") ? webAssembly(python) : fetchFromHost(address, options);
  const pyodide = await loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    createPyodideModule: runtime.default,
    stdLibURL: addressOf(standard),
    lockFileContents: release.lock,
    fsInit(FS, info) {
      ({ sitePackages } = info);
      unpack(FS, muster);
    },
  });
  const folder = new Folder(pyodide.FS, BARRACKS);
  // Nearly all that starting makes is there for good, so looking for garbage in it is wasted.
  const gc = pyodide.pyimport("gc");
  gc.disable();
  const bridge = pyodide.pyimport("bridge").Bridge(BARRACKS, rootPath, release.latePackages);
  gc.freeze();
  gc.enable();
  postMessage({ share: null });
  return { pyodide, folder, bridge };
}

// Gives a function that says whether the page still wants an answer. Asking is slow, so it seldom does.
function watch(permit) {
  let askedAt = performance.now();
  return () => {
    if (performance.now() - askedAt < 100) return true;
    askedAt = performance.now();
    try {
      const asking = new XMLHttpRequest();
      asking.open("GET", permit, false);
      asking.send();
      return asking.responseText === "yes";
    } catch {
      return false;
    }
  };
}

async function serve({ request, changes, packages, permit }) {
  const { pyodide, folder, bridge } = await started;
  for (const archive of packages) unpack(pyodide.FS, archive);
  if (packages.length) pyodide.pyimport("importlib").invalidate_caches();
  folder.apply(changes);
  const content = pyodide.toPy(request.body);
  const answered = bridge.answer(request.method, request.address, request.headers, content, watch(permit));
  const [status, headers, body, address] = answered?.toJs() ?? [];
  const answer = answered ? { status, headers, body, address } : null;
  answered?.destroy();
  content.destroy();
  postMessage({ reply: { answer, made: request.method === "GET" ? new Map() : folder.changes() } });
}

function fail(error) {
  console.error(error);
  postMessage({ failure: String(error.message ?? error).trim().split("\n").at(-1) });
}

const started = start();
started.catch(fail);
onmessage = ({ data }) => serve(data).catch(fail);
