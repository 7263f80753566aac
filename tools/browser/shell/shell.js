// Starts the site: shows the first page, and sends the app's requests to Python instead of to a server.
import { BACKUP, Backups } from "./backups.js";
import { fetchFromHost } from "./cache.js";
import { nextFirstPage, rollNextFirstPage } from "./first-page.js";
import { announce, isShown, showNotices, withdraw } from "./notices.js";
import { Python } from "./python.js";
import { inApp, root } from "./root.js";
import { openStorage } from "./storage.js";

// A host without HTTPS, or a private window, allows no service worker. The site still works online.
const serviceWorkers = navigator.serviceWorker;
const storage = await openStorage();
// This comes before Python, whose start would slow it.
const firstPage = inApp(location) === "/" && (await nextFirstPage(storage));
let onStarted, persisting;
const started = new Promise((resolve) => (onStarted = resolve));
const python = new Python(storage, { onStarted, onKept, rescueButtons: () => backups.buttons().catch(() => ({})) });
const backups = new Backups(storage, python);

window.fetch = (resource, options) => {
  const request = new Request(resource, options);
  if (!request.url.startsWith(root)) return fetchFromHost(request);
  return inApp(new URL(request.url)).startsWith(BACKUP) ? backups.answer(request) : python.fetch(request);
};

// The service worker answers once it holds the whole release.
async function keepForOffline() {
  if (!serviceWorkers) return;
  serviceWorkers.onmessage = () => withdraw("offline");
  await serviceWorkers.register(`${root}service-worker.js`).catch(console.warn);
  (await serviceWorkers.ready).active.postMessage("keep");
}

async function onKept() {
  // There may be room now.
  if (isShown("offline")) keepForOffline();
  // Some browsers put this to the user, who should be asked only once there is something to keep.
  await (persisting ??= navigator.storage?.persist?.());
  await Promise.all([backups.show(), backups.remind()]);
}

// Becomes one of the app's pages. From here on, the app's own scripts go from page to page.
function become({ address, html }) {
  const ours = document.querySelectorAll("[data-shell]");
  // Their addresses are relative to this page's, which is about to change.
  for (const link of document.querySelectorAll("link[data-shell]")) link.setAttribute("href", link.href);
  history.replaceState(null, "", root + address.slice(1) + location.hash);
  document.open();
  document.write(html);
  // Opening a document drops its listeners, so these come after.
  holdFormsUntilLoaded();
  addEventListener("beforeunload", (event) => python.hasUnkeptChange() && event.preventDefault());
  document.addEventListener("shown", () => backups.show());
  document.close();
  document.head.append(...ours);
  showNotices();
}

// Before the app's scripts have arrived, a form would go to the file host, which would refuse it.
// `readyState` is no guide: Chromium calls a written document complete before its scripts have run.
function holdFormsUntilLoaded() {
  const held = [];
  const hold = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    held.push(event);
  };
  document.documentElement.ariaBusy = "true";
  addEventListener("submit", hold, true);
  addEventListener("DOMContentLoaded", () => {
    document.documentElement.ariaBusy = null;
    removeEventListener("submit", hold, true);
    for (const { target, submitter } of held) target.requestSubmit(submitter);
  });
}

async function openAddress() {
  const [{ redirectCount } = {}] = performance.getEntriesByType("navigation");
  if (redirectCount && !location.search && inApp(location) !== "/") {
    announce("address", "If the address that you opened had a “?”, this host has dropped the rest. Put a “/” before the “?”, and open it again.");
  }
  const response = await fetch(root + inApp(location).slice(1));
  const filename = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
  if (filename) {
    rescue.download(await response.blob(), filename);
  } else if (python.hasStopped) {
    return;
  } else if (response.headers.get("Content-Type").startsWith("text/html")) {
    return become({ address: inApp(new URL(response.url)), html: await response.text() });
  }
  const text = filename ? `${filename} has been downloaded.` : await response.text();
  announce("start", text, { "Go to the first page": () => location.assign(root) });
}

if (serviceWorkers?.controller) {
  serviceWorkers.addEventListener("controllerchange", () =>
    announce("release", "A new release of Muster is ready. Your barracks stay as they are.", {
      Reload: () => location.reload(),
    }),
  );
}

if (firstPage) become(firstPage);
else await openAddress();
// These wait for Python, so as not to slow its download.
await started;
backups.remind();
rollNextFirstPage(python, storage);
keepForOffline();
