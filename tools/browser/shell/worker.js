// Runs the app on Pyodide, away from the page. Each message brings a request, and any news of the barracks.
import { fetchFromHost, Files } from "./cache.js";
import { Folder } from "./folder.js";
import release from "./release.js";
import { root, rootPath } from "./root.js";

const BARRACKS = "/barracks";
const LIBRARY = "/library";
// In milliseconds. See precompile.py.
const MODIFIED = 1000;
const files = new Files(root, () => postMessage({ isNotKept: true }));

const asModule = (bytes) => import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));

// See `packed` in archives.py.
function unpack(FS, archive) {
  const bytes = new Uint8Array(archive);
  let start = bytes.indexOf(10) + 1;
  let lastFolder;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    const path = `${LIBRARY}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (folder !== lastFolder) FS.mkdirTree((lastFolder = folder));
    FS.writeFile(path, bytes.subarray(start, (start += size)), { canOwn: true });
    FS.utime(path, MODIFIED, MODIFIED);
  }
}

// A browser keeps the machine code that it makes of WebAssembly, but only if a service worker answered for it.
// So what is in the cache is compiled while it is checked, and is used if it was sound.
async function compiled(file, checked) {
  const early = WebAssembly.compileStreaming(fetchFromHost(files.keyOf(file))).catch(() => null);
  const content = await checked;
  return (!files.fetched.has(file) && (await early)) || WebAssembly.compile(content);
}

async function loadPython() {
  const archives = ["loader", "runtime", "python", "standard", "muster"].map((name) => release.archives[name]);
  const [loader, runtime, python, standard, muster] = files.contentsOf(archives, (share) => postMessage({ share }));
  const [{ loadPyodide }, { default: createPyodideModule }, module, ...libraries] = await Promise.all([
    loader.then(asModule),
    runtime.then(asModule),
    compiled(release.archives.python, python),
    standard,
    muster,
  ]);
  // Pyodide has no setting for WebAssembly that is compiled already. It also fetches a zip of the standard
  // library, which is left empty, since plain files are quicker to import.
  self.fetch = async () => new Response();
  WebAssembly.instantiateStreaming = async (_, imports) => ({ module, instance: await WebAssembly.instantiate(module, imports) });
  return loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    createPyodideModule,
    lockFileContents: release.lock,
    env: { PYTHONPATH: LIBRARY },
    fsInit: (FS) => libraries.forEach((archive) => unpack(FS, archive)),
  });
}

async function start() {
  const pyodide = await loadPython();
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
