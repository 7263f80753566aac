// Follows links and sends forms without reloading. A request is an object with these fields:
//   source: the link, button or field that made it; form and body: what a POST sends;
//   sent: each field's value at the time; isBack and left: for Back, with the place where the page was left;
//   quiet: the user is not waiting for it.
"use strict";

const NO_ANSWER = "Muster is not answering. Is it still running? Nothing that you typed is lost.";
// Changes go one at a time, in the order they were made, and any other request waits for them.
let changes = Promise.resolve();
const unanswered = new Set();
let reading = new AbortController();
let running = 0;
let shownAt = location.pathname + location.search;
let justChanged = false;

function busy(step) {
  running += step;
  document.documentElement.classList.toggle("busy", running > 0);
  document.getElementById("working").textContent = running ? "Working…" : "";
}

async function download(response) {
  const header = response.headers.get("Content-Disposition");
  const name = header.match(/filename\*=UTF-8''(.+)/)?.[1] ?? header.match(/filename="?([^";]+)/)[1];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function show(page, address, request) {
  const left = { scroll: scrollY, focus: request.source?.id };
  const isSamePlace = swap(page, request.sent);
  if (!request.quiet) {
    // A notice of what was just done must not come back on a reload.
    for (const name of ["done", "notice"]) address.searchParams.delete(name);
    const next = address.pathname + address.search;
    const staysPut = request.isBack || request.source?.matches("[type=search]") || (request.body && isSamePlace);
    const isNewEntry = next !== shownAt && !staysPut;
    if (isNewEntry) history.replaceState(left, "");
    history[isNewEntry ? "pushState" : "replaceState"](null, "", (shownAt = next));
    keepPlace(address, isSamePlace, request);
  }
  fetchTheRest();
}

// A page may name a slower version of itself, which takes its place when it is ready.
function fetchTheRest() {
  const fuller = document.querySelector("[data-fuller]");
  if (fuller) read(new URL(fuller.dataset.fuller, location), { quiet: true });
}

// Gives whether the request was met.
async function send(address, request, signal) {
  if (!request.quiet) busy(+1);
  try {
    // A hidden page may be closing, and its last text must outlive it.
    const keepalive = document.hidden && request.body?.has("was");
    const response = await fetch(address, { method: request.body ? "POST" : "GET", body: request.body, signal, keepalive });
    if (response.headers.has("Content-Disposition")) return await download(response).then(() => true);
    const text = await response.text();
    const page = new DOMParser().parseFromString(text, "text/html");
    const refusal = page.getElementById("refusal");
    if (!page.getElementById("page")) return complain(request.source, text);
    if (refusal && request.source?.form) return complain(request.source, refusal.textContent, refusal.dataset.field);
    // Showing the answer to a quiet save would disturb the box that is being typed in.
    if (request.quiet && request.body) request.form.elements.was.value = request.sent.get(request.source);
    else if (!signal?.aborted) show(page, new URL(response.url + address.hash), request);
    return true;
  } catch (error) {
    if (error.name !== "AbortError") complain(request.source, NO_ANSWER);
  } finally {
    if (!request.quiet) busy(-1);
  }
}

async function read(address, request) {
  // A download leaves the page as it is, so it neither ends another request nor is ended by one.
  const isDownload = address.searchParams.has("format");
  if (!isDownload) reading.abort();
  const signal = isDownload ? undefined : (reading = new AbortController()).signal;
  // If a change that it waited for fails, the page stays, with the reason and the text that was not saved.
  const isWaiting = unanswered.size > 0;
  if ((await changes) || !isWaiting) send(address, request, signal);
}

function change(address, request) {
  const same = [address, new URLSearchParams(request.body), request.quiet].join();
  if (unanswered.has(same)) return;
  unanswered.add(same);
  if (!request.quiet) reading.abort();
  // Those who are ticked for this change must not be sent again with the next.
  const ticked = [...request.sent.keys()].filter((field) => field.matches("[data-tick]:checked"));
  for (const box of ticked) box.disabled = true;
  changes = changes.then(async () => {
    // A change that this one waited for may have saved the same field.
    if (request.body.has("was")) request.body.set("was", request.form.elements.was.value);
    const isMet = await send(address, request);
    unanswered.delete(same);
    for (const box of ticked) box.disabled = false;
    return isMet;
  });
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  forgetMistakes();
  const { target: form, submitter } = event;
  const setting = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const address = new URL(setting("action"), location);
  const fields = new FormData(form, submitter);
  const sent = new Map([...form.elements].map((field) => [field, valueOf(field)]));
  const source = submitter ?? [...form.elements].find((field) => field.type !== "hidden");
  const [isPost, adds] = [setting("method") === "post", submitter?.matches("[data-adds]")];
  justChanged = isPost || adds;
  if (isPost) return change(address, { source, sent, form, body: fields });
  // What such a button adds to the address must go with the form's next request too, even before this one is answered.
  if (adds) form.append(Object.assign(document.createElement("input"), { type: "hidden", name: source.name, value: source.value }));
  address.search = new URLSearchParams([...fields].filter(([, value]) => value));
  read(address, { source, sent });
});

// The second half of a double click would land on whatever the first brought, or give a field the focus.
function dropSecondHalf(event) {
  if (event.detail < 2 || !justChanged) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}
for (const kind of ["mousedown", "click"]) document.addEventListener(kind, dropSecondHalf, true);

document.addEventListener("click", (event) => {
  if (event.detail === 1) justChanged = false;
  const link = event.target.closest("a[href]:not([download], [target], [href^='#'])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  forgetMistakes();
  read(new URL(link.href), { source: link });
});

document.addEventListener("keydown", (event) => {
  // Enter in a box to tick would press the form's first button, and a held key would press one again and again.
  const { key, repeat, target } = event;
  const isStray = target.matches("[type=checkbox], [type=radio]") || (repeat && !target.matches("textarea"));
  if (key === "Enter" && isStray) event.preventDefault();
});

addEventListener("popstate", ({ state }) => {
  // Leaving a field is what saves it.
  document.activeElement.blur();
  if (location.pathname + location.search !== shownAt) read(new URL(location), { isBack: true, left: state });
});

addEventListener("beforeunload", (event) => {
  if (unanswered.size || isUnsaved(document.activeElement)) event.preventDefault();
});

document.addEventListener("DOMContentLoaded", () => {
  document.dispatchEvent(new Event("shown"));
  focusOn(document.querySelector("[aria-invalid]") ?? document.querySelector("[data-focus]"));
  fetchTheRest();
});
