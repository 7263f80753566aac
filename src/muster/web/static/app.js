// What the browser alone can do: hold an opened file, fill the want box, and keep folds, focus and theme.
"use strict";

const FILES_KEPT = 20;
const files = new Map();
const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "";

function stored(use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("muster");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const request = use(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    };
  });
}

function complain(field, message) {
  field.parentElement.querySelector(".mistake")?.remove();
  field.after(Object.assign(document.createElement("p"), { className: "mistake", role: "alert", textContent: message }));
}

async function openFile(field) {
  const [chosen] = field.files;
  if (chosen.size > field.dataset.most) {
    return complain(field, `The web app opens files of up to ${field.dataset.most / 1e6} MB; muster show opens larger ones.`);
  }
  // A copy, so that it outlasts any change to the file on disk.
  const file = new File([await chosen.arrayBuffer()], chosen.name);
  const id = Date.now().toString(36);
  try {
    await stored((store) => store.put(file, id));
    const ids = await stored((store) => store.getAllKeys());
    for (const old of ids.slice(0, -FILES_KEPT)) await stored((store) => store.delete(old));
  } catch (error) {
    return complain(field, `This browser would not keep the file: ${error.message}`);
  }
  location.assign(`/open?file=${id}`);
}

async function fetchWithFile() {
  const id = new URLSearchParams(location.search).get("file");
  const file = id && (await stored((store) => store.get(id)));
  if (!file) return document.getElementById("lost").removeAttribute("hidden");
  files.set(id, file);
  htmx.ajax("GET", location.href, { source: document.body, target: document.body, replace: "true" });
}

// A request for an address that names a file becomes a post of that file to the same address.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const address = new URL(detail.path, location.href);
  for (const [name, value] of detail.formData) address.searchParams.set(name, value);
  const file = files.get(address.searchParams.get("file"));
  if (!file) return;
  for (const name of [...detail.formData.keys()]) detail.formData.delete(name);
  detail.formData.set("save", file);
  Object.assign(detail, { verb: "post", useUrlParams: false, path: address.pathname + address.search });
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-download]")) return;
  event.preventDefault();
  const fields = new URLSearchParams(new FormData(form, event.submitter));
  const body = new FormData();
  if (fields.has("file")) body.set("save", files.get(fields.get("file")));
  form.querySelector(".mistake")?.remove();
  working(true);
  try {
    const response = await fetch(`${form.getAttribute("action")}?${fields}`, { method: "POST", body, headers: { "HX-Request": "true" } });
    const disposition = response.headers.get("Content-Disposition");
    if (!disposition) {
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      return complain(form.querySelector(".chips"), page.querySelector("[role=alert]").textContent);
    }
    const name = disposition.match(/filename\*=UTF-8''(.+)/)?.[1] ?? disposition.match(/filename="?([^";]+)/)[1];
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch {
    complain(form.querySelector(".chips"), "Muster is not answering. Is it still running?");
  } finally {
    working(false);
  }
});

function working(busy, message = busy ? "Rolling…" : "") {
  root.classList.toggle("busy", busy);
  document.getElementById("working").textContent = message;
}
document.addEventListener("htmx:beforeRequest", () => working(true));
document.addEventListener("htmx:beforeOnLoad", () => working(false));
document.addEventListener("htmx:sendError", () => working(false, "Muster is not answering. Is it still running?"));

// Arrowing through a closed picker changes it at each step, and only the last step is meant.
let arrowedTo = null;
let arrowing = false;
document.addEventListener("keydown", ({ key }) => (arrowing = key !== "Enter"));
document.addEventListener("pointerdown", () => (arrowing = false));
document.addEventListener("focusout", ({ target }) => {
  if (target.dataset?.picks) target.value = arrowedTo = "";
});

function pick(picker) {
  const box = document.getElementById("want");
  // A soldier has one branch, rank and status, but any number of skills.
  const replaced = picker.dataset.picks === "one" ? [...picker.options].map((option) => option.value) : [picker.value, arrowedTo];
  const words = box.value.split(/,(?!\d{3})/).map((word) => word.trim()).filter((word) => word && !replaced.includes(word));
  box.value = [...words, picker.value].join(", ");
  arrowedTo = arrowing ? picker.value : null;
}

document.addEventListener("change", ({ target }) => {
  if (target.id === "file" && target.files.length) openFile(target);
  if (target.id === "paper") localStorage.setItem("paper", target.value);
  if (target.dataset.picks && target.value) pick(target);
});

// The same page, whatever the order of its address's fields.
function place() {
  const fields = new URLSearchParams(location.search);
  fields.sort();
  return `left ${location.pathname}?${fields}`;
}

document.addEventListener("click", ({ target }) => {
  if (target.id.startsWith("member-")) {
    sessionStorage.setItem(place(), target.id);
    // Or Back would scroll to the top after the row has been brought into view.
    history.scrollRestoration = "manual";
  }
  if (target.matches("[data-example]")) {
    target.form.elements.want.value = target.textContent;
    target.form.requestSubmit();
  }
  if (target.id === "theme") {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    localStorage.setItem("theme", (root.dataset.theme = dark ? "light" : "dark"));
  }
}, true);

document.addEventListener("toggle", ({ target }) => {
  if (target.dataset.remember) sessionStorage.setItem(target.dataset.remember, target.open ? "open" : "shut");
}, true);

function restore() {
  for (const fold of document.querySelectorAll("details[data-remember]")) {
    const was = sessionStorage.getItem(fold.dataset.remember);
    if (was && !fold.querySelector(".mistake")) fold.open = was === "open";
  }
  const [paper, news] = [document.getElementById("paper"), document.querySelector(".news")];
  if (paper) paper.value = localStorage.getItem("paper") ?? "a4";
  if (news) news.scrollTop = news.scrollHeight;
  if (document.getElementById("fetching")) fetchWithFile();
}

// A mistake comes first, then the member whose record was just left, then the page's own choice.
function focus() {
  const target =
    document.querySelector("[aria-invalid]") ??
    document.getElementById(sessionStorage.getItem(place())) ??
    document.querySelector("[data-focus]");
  if (!document.getElementById("fetching")) sessionStorage.removeItem(place());
  target?.focus({ preventScroll: true });
  target?.scrollIntoView({ block: target.matches("[data-focus]") ? "nearest" : "center" });
}

document.addEventListener("DOMContentLoaded", () => (restore(), focus()));
document.addEventListener("htmx:afterSwap", restore);
// htmx scrolls to the top after settling, so this waits for that.
document.addEventListener("htmx:afterSettle", () => {
  history.scrollRestoration = "auto";
  setTimeout(focus);
});
