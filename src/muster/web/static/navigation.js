// Follows links and sends forms without reloading. A request is an object with these fields:
//   source: the link, button or field that made it; form and body: what a POST sends;
//   sent: each field's value at the time; isBack and left: for Back, with the place where the page was left;
//   quiet: the user is not waiting for it; amends: it changes what was rolled, which stays if it is refused.
"use strict";

const NO_ANSWER = "Muster is not answering. Is it still running? Nothing that you typed is lost.";
// Changes go one at a time, in the order they were made, and any other request waits for them.
let changes = Promise.resolve();
const unanswered = new Set();
let reading = new AbortController();
let fetchingTheRest = new AbortController();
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
  const isSamePlace = swap(page, request);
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
// It says that it is coming only while it is.
async function fetchTheRest() {
  fetchingTheRest.abort();
  const fuller = first("[data-fuller]");
  if (!fuller) return;
  const { signal } = (fetchingTheRest = new AbortController());
  sayIsFetching(true);
  signal.onabort = () => sayIsFetching(false);
  if (!(await send(new URL(fuller.dataset.fuller, location), { quiet: true }, signal)) && !signal.aborted) sayIsFetching(false);
}

function sayIsFetching(isFetching) {
  first("[data-while-fetching]")?.toggleAttribute("hidden", !isFetching);
  first("[data-otherwise]")?.toggleAttribute("hidden", isFetching);
}

const isDownload = (address) => address.searchParams.has("format");

// Gives whether the request was met.
async function send(address, request, signal) {
  if (!request.quiet) busy(+1);
  if (!request.quiet && !isDownload(address)) fetchingTheRest.abort();
  try {
    // A hidden page may be closing, and its last text must outlive it.
    const keepalive = document.hidden && request.body?.has("was");
    const response = await fetch(address, { method: request.body ? "POST" : "GET", body: request.body, signal, keepalive });
    if (response.headers.has("Content-Disposition")) return await download(response).then(() => true);
    const text = await response.text();
    const page = new DOMParser().parseFromString(text, "text/html");
    const refusal = page.querySelector(request.amends && !response.ok ? "#refusal, .mistake" : "#refusal");
    if (!page.getElementById("page")) return complain(request.source, text);
    if (refusal && request.source?.form) {
      fetchTheRest();
      return complain(request.source, refusal.textContent, refusal.dataset.field);
    }
    // A form that is refused leads to no address that could be reloaded.
    const arrived = new URL(request.body && !response.ok ? shownAt : response.url + address.hash, location);
    // Showing the answer to a quiet save would disturb the box that is being typed in.
    if (request.quiet && request.body) request.form.elements.was.value = request.sent.get(request.source);
    else if (!signal?.aborted) show(page, arrived, request);
    return true;
  } catch (error) {
    if (error.name !== "AbortError") complain(request.source, NO_ANSWER);
  } finally {
    if (!request.quiet) busy(-1);
  }
}

// `addressNow` is asked again after any wait, since a rolled unit's addresses hold the changes made to it.
async function read(addressNow, request) {
  // A download leaves the page as it is, so it neither ends another request nor is ended by one.
  const isAside = isDownload(addressNow());
  if (!isAside) reading.abort();
  const signal = isAside ? undefined : (reading = new AbortController()).signal;
  // If a change that it waited for fails, the page stays, with the reason and the text that was not saved.
  const isWaiting = unanswered.size > 0;
  if (((await changes) || !isWaiting) && !signal?.aborted && addressNow()) send(addressNow(), request, signal);
}

function enqueue(same, sendIt) {
  if (unanswered.has(same)) return;
  unanswered.add(same);
  changes = changes.then(sendIt).finally(() => unanswered.delete(same));
}

function withFields(address, fields) {
  return Object.assign(new URL(address), { search: new URLSearchParams([...fields].filter(([, value]) => value)) });
}

// What is rolled is all in its address, so a name or a replacement changes it by leading to another.
// Its form takes the change only from the answer, and so always holds what is shown.
function amend(source) {
  const { form, name, value } = source;
  reading.abort();
  enqueue([name, value].join(), () => {
    const shown = [...form.querySelectorAll("[type=hidden], #rename input")].map((field) => [field.name, field.defaultValue]);
    const fields = [...shown.filter(([key]) => key !== name || source.matches("[data-adds]")), [name, value]];
    return send(withFields(new URL(form.getAttribute("action"), location), fields), { source, sent: new Map([[source, value]]), amends: true });
  });
}

function change(address, request) {
  const same = [address, new URLSearchParams(request.body), request.quiet].join();
  if (unanswered.has(same)) return;
  if (!request.quiet) reading.abort();
  // Those who are ticked for this change must not be sent again with the next.
  const ticked = [...request.sent.keys()].filter((field) => field.matches("[data-tick]:checked"));
  for (const box of ticked) box.disabled = true;
  enqueue(same, async () => {
    // A change that this one waited for may have saved the same field.
    if (request.body.has("was")) request.body.set("was", request.form.elements.was.value);
    if (request.form.closest("[data-amended]")) request.body = new FormData(request.form);
    const isMet = await send(address, request);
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
  if (adds) return amend(source);
  const isAmended = form.closest("[data-amended]");
  read(() => withFields(address, isAmended ? new FormData(form, submitter) : fields), { source, sent });
});

// A mouse's clicks are counted in their `detail`, but a finger's are not on every phone.
const DOUBLE_TAP = { ms: 500, pixels: 30 };
let lastPress = null;
let isSecondTap = false;

function notePress(press) {
  const isSoon = lastPress && press.timeStamp - lastPress.timeStamp < DOUBLE_TAP.ms;
  const isNear = isSoon && Math.hypot(press.clientX - lastPress.clientX, press.clientY - lastPress.clientY) < DOUBLE_TAP.pixels;
  [isSecondTap, lastPress] = [press.pointerType === "touch" && isNear, press];
}
document.addEventListener("pointerdown", notePress, true);

// The second half of a double click would land on whatever the first brought, or give a field the focus.
// A button that stays where it is, and is meant to be pressed again and again, has `data-repeats`.
function dropSecondHalf(event) {
  const isSecond = event.detail > 1 || (event.detail === 1 && isSecondTap);
  if (!isSecond || !justChanged || event.target.closest("[data-repeats]")) return;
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
  // A link that is gone after the wait led to someone who has been replaced.
  const [clicked, isAmended] = [new URL(link.href), link.closest("[data-amended]")];
  read(() => (isAmended ? link.isConnected && new URL(link.href) : clicked), { source: link });
});

document.addEventListener("keydown", (event) => {
  // Enter in a box to tick would press the form's first button, and a held key would press one again and again.
  const { key, repeat, target } = event;
  const isStray = isTickable(target) || (repeat && !target.matches("textarea"));
  if (key === "Enter" && isStray) event.preventDefault();
});

addEventListener("popstate", ({ state }) => {
  // Leaving a field is what saves it.
  document.activeElement.blur();
  const address = new URL(location);
  if (address.pathname + address.search !== shownAt) read(() => address, { isBack: true, left: state });
});

addEventListener("beforeunload", (event) => {
  if (unanswered.size || isUnsaved(document.activeElement)) event.preventDefault();
});

document.addEventListener("DOMContentLoaded", () => {
  document.dispatchEvent(new Event("shown"));
  focusOn(document.querySelector("[aria-invalid]") ?? document.querySelector("[data-focus]"));
  fetchTheRest();
});
