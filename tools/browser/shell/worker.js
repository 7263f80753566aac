// Runs the app on Pyodide, away from the page. Each message brings a request, and any news of the barracks.
import { download } from "./downloads.js";
import { Folder } from "./folder.js";
import release from "./release.js";
import { rootPath } from "./root.js";

const BARRACKS = "/barracks";

const addressOf = (bytes, type) => URL.createObjectURL(new Blob([bytes], { type }));
const asModule = (bytes) => import(addressOf(bytes, "text/javascript"));

function unpack(pyodide, archive) {
  pyodide.unpackArchive(archive, "zip", { extractDir: pyodide.pyimport("site").getsitepackages()[0] });
}

async function start() {
  const names = ["loader", "runtime", "python", "standard", "muster"];
  const [loader, runtime, python, standard, muster] = download(names, { text: "Starting Muster…", isStart: true });
  // Pyodide has no setting for where its WebAssembly comes from, only for the folder that it fetches from.
  const fetchFromHost = fetch;
  self.fetch = async (address, options) =>
    String(address).endsWith("pyodide.asm.wasm")
      ? new Response(await python, { headers: { "Content-Type": "application/wasm" } })
      : fetchFromHost(address, options);
  await python;
  const pyodide = await (await asModule(await loader)).loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    createPyodideModule: (await asModule(await runtime)).default,
    stdLibURL: addressOf(await standard),
    lockFileContents: release.lock,
  });
  unpack(pyodide, await muster);
  const folder = new Folder(pyodide.FS, BARRACKS);
  const bridge = pyodide.pyimport("bridge").Bridge(BARRACKS, rootPath, release.latePackages);
  postMessage({ stage: null, isStarted: true });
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

async function fetchLatePackages(pyodide) {
  try {
    const late = download(release.latePackages, { text: "Getting ready to make PDFs…" });
    // Neither may still be reporting its progress once this has ended.
    await Promise.allSettled(late);
    for (const archive of await Promise.all(late)) unpack(pyodide, archive);
    return null;
  } catch (error) {
    return `The PDF was not made: ${error.message}. You can print the HTML instead.`;
  } finally {
    postMessage({ stage: null });
  }
}

async function serve({ request, changes, permit }) {
  const { pyodide, folder, bridge } = await started;
  folder.apply(changes);
  const content = pyodide.toPy(request.body);
  const answered = bridge.answer(request.method, request.address, request.headers, content, watch(permit));
  const [status, headers, body, address] = answered?.toJs() ?? [];
  const answer = answered ? { status, headers, body, address } : null;
  answered?.destroy();
  content.destroy();
  const trouble = answer ? null : await fetchLatePackages(pyodide);
  postMessage({ reply: { answer, trouble, made: request.method === "GET" ? new Map() : folder.changes() } });
}

function fail(error) {
  console.error(error);
  postMessage({ failure: String(error.message ?? error).trim().split("\n").at(-1) });
}

const started = start();
started.catch(fail);
onmessage = ({ data }) => serve(data).catch(fail);
