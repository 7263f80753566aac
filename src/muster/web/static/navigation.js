// Follows links and sends forms without reloading, so that the page keeps its place and what was typed in it.
"use strict";

const NO_ANSWER = "Muster is not answering. Is it still running? Nothing that you typed is lost.";
// Changes go one at a time, in the order they were made, and any other request waits for them.
let changes = Promise.resolve();
const unanswered = new Set();
let reading = new AbortController();
let running = 0;
let shownAt = location.pathname + location.search;
let justChanged = false;

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

function isEdited(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((each) => each.defaultSelected));
  return field.value !== field.defaultValue;
}

function busy(step) {
  running += step;
  document.documentElement.classList.toggle("busy", running > 0);
  document.getElementById("working").textContent = running ? "Working…" : "";
}

function complain(source, message, fieldName) {
  const field = source?.form?.elements[fieldName];
  const home = field?.closest?.(".inline, .field:not(.inline *)") ?? source?.closest("[data-mistakes], form");
  const note = Object.assign(document.createElement("p"), { className: "mistake passing", textContent: message });
  note.setAttribute("role", "alert");
  // With no form in sight to stand in, it floats over the page.
  if (home?.offsetHeight && !home.closest("details:not([open])")) home.append(note);
  else document.getElementById("page").appendChild(note).classList.add("floating");
  field?.focus?.();
  note.scrollIntoView({ block: "nearest" });
}

async function download(response) {
  const header = response.headers.get("Content-Disposition");
  const name = header.match(/filename\*=UTF-8''(.+)/)?.[1] ?? header.match(/filename="?([^";]+)/)[1];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Puts in the new page. If it is the same place, only what differs changes, and unsent typing stays.
function swap(page, sent) {
  const [old, fresh] = [document, page].map((each) => each.getElementById("page"));
  const isSamePlace = old.dataset.place === fresh.dataset.place;
  document.title = page.title;
  if (isSamePlace) {
    const fields = [...old.querySelectorAll("input:not([type=hidden]), textarea, select")];
    const unsent = new Set(fields.filter((field) => isEdited(field) && sent?.get(field) !== valueOf(field)));
    const beforeAttributeUpdated = (name, element, how) =>
      name === "open" ? how === "update" && !!element.dataset.opens
        : !(["value", "checked", "selected"].includes(name) && unsent.has(element.closest("select") ?? element));
    const beforeNodeRemoved = (node) => !node.matches?.(".mistake.passing");
    // A field that is being typed in must still say what it began as, or it would overwrite another tab's text.
    const inHand = new Set([...unsent].filter((field) => !sent?.has(field)).map((field) => field.closest("[data-saves]")));
    const beforeNodeMorphed = (node) => !inHand.has(node);
    Idiomorph.morph(old, fresh, { callbacks: { beforeAttributeUpdated, beforeNodeRemoved, beforeNodeMorphed } });
  } else {
    old.replaceWith(fresh);
  }
  document.dispatchEvent(new Event("shown"));
  return isSamePlace;
}

function focusOn(element, block) {
  element?.focus({ preventScroll: true });
  if (block) element?.scrollIntoView({ block });
}

function keepPlace(address, isSamePlace, request) {
  const find = (selector) => document.querySelector(selector);
  const linked = document.getElementById(decodeURIComponent(address.hash.slice(1)));
  if (!isSamePlace) scrollTo(0, 0);
  if (request.left) {
    focusOn(document.getElementById(request.left.focus));
    scrollTo(0, request.left.scroll);
  } else if (find("[aria-invalid]")) focusOn(find("[aria-invalid]"), "center");
  else if (linked) focusOn(linked, linked.matches("a") ? "center" : "start");
  else if (find("[data-focus]") && (!isSamePlace || !request.source?.closest(".toolbar"))) {
    focusOn(find("[data-focus]"), "nearest");
  } else if (!isSamePlace || document.activeElement === document.body) focusOn(find("main"));
  // On a phone, a new result lies below the form that asked for it.
  const result = find(".result");
  if (request.source?.closest(".controls") && !request.body && !find("[aria-invalid], [data-focus]") && result) {
    const { top } = result.getBoundingClientRect();
    if (top > innerHeight / 2 || top < 0) result.scrollIntoView();
  }
}

function forgetMistakes() {
  for (const note of document.querySelectorAll(".mistake.passing")) note.remove();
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
    const response = await fetch(address, { method: request.body ? "POST" : "GET", body: request.body, signal });
    if (response.headers.has("Content-Disposition")) return await download(response).then(() => true);
    const text = await response.text();
    const page = new DOMParser().parseFromString(text, "text/html");
    const refusal = page.getElementById("refusal");
    if (!page.getElementById("page")) return complain(request.source, text);
    if (refusal && request.source?.form) return complain(request.source, refusal.textContent, refusal.dataset.field);
    if (!signal?.aborted) show(page, new URL(response.url + address.hash), request);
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
  const same = address + new URLSearchParams(request.body);
  if (unanswered.has(same)) return;
  unanswered.add(same);
  reading.abort();
  // Those who are ticked for this change must not be sent again with the next.
  const ticked = [...request.sent.keys()].filter((field) => field.matches("[data-tick]:checked"));
  for (const box of ticked) box.disabled = true;
  changes = changes.then(async () => {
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
  justChanged = setting("method") === "post";
  if (justChanged) return change(address, { source, sent, body: fields });
  address.search = new URLSearchParams([...fields].filter(([, value]) => value));
  read(address, { source, sent });
});

document.addEventListener("click", (event) => {
  // The second half of a double click would land on whatever the first brought.
  if (event.detail > 1 && justChanged && event.target.closest("a, button, label, summary")) return event.preventDefault();
  if (event.detail === 1) justChanged = false;
  const link = event.target.closest("a[href]:not([download], [target], [href^='#'])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  forgetMistakes();
  read(new URL(link.href), { source: link });
});

document.addEventListener("keydown", (event) => {
  // Enter in a box to tick would press the form's first button, and a held key would press one again and again.
  const isStray = event.target.matches("[type=checkbox], [type=radio]") || (event.repeat && !event.target.matches("textarea"));
  if (event.key === "Enter" && isStray) event.preventDefault();
});

addEventListener("popstate", ({ state }) => {
  // Leaving a field is what saves it.
  document.activeElement.blur();
  if (location.pathname + location.search !== shownAt) read(new URL(location), { isBack: true, left: state });
});

addEventListener("beforeunload", (event) => {
  const field = document.activeElement;
  if (unanswered.size || (field.matches("[data-saves] :is(textarea, input)") && isEdited(field))) event.preventDefault();
});

document.addEventListener("DOMContentLoaded", () => {
  document.dispatchEvent(new Event("shown"));
  focusOn(document.querySelector("[aria-invalid]") ?? document.querySelector("[data-focus]"));
  fetchTheRest();
});
