// Starts the site: shows the first page, and sends the app's requests to Python instead of to a server.
import { nextFirstPage, rollNextFirstPage } from "./first-page.js";
import { announce, showNotices } from "./notices.js";
import { Python } from "./python.js";
import { inApp, root } from "./root.js";
import { openStorage } from "./storage.js";

const storage = await openStorage();
const isPlainVisit = inApp(location) === "/";
const firstPage = isPlainVisit && (await nextFirstPage(storage));
const python = new Python(storage);

const fetchFromHost = fetch;
window.fetch = (resource, options) => {
  const request = new Request(resource, options);
  return request.url.startsWith(root) ? python.fetch(request) : fetchFromHost(request);
};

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
  const response = await python.fetch(new Request(root + inApp(location).slice(1)));
  const filename = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
  if (filename) {
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: filename }).click();
  } else if (response.headers.get("Content-Type").startsWith("text/html")) {
    return become({ address: inApp(new URL(response.url)), html: await response.text() });
  }
  const text = filename ? `${filename} has been downloaded.` : await response.text();
  announce("start", text, { "Go to the first page": () => location.assign(root) });
}

// A host without HTTPS, or a private window, allows no service worker. The site still works online.
const serviceWorkers = navigator.serviceWorker;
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
await python.started;
serviceWorkers?.register(`${root}service-worker.js`).catch(console.warn);
rollNextFirstPage(python, storage);
