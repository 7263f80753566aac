// Small things that only the browser can do: the theme, menus and copying.
"use strict";

// Gives a remembered choice, after changing it to any `value`. A browser that blocks storage remembers none.
function remembered(name, value, storage = "localStorage") {
  try {
    if (value !== undefined) window[storage].setItem(name, value);
    return window[storage].getItem(name);
  } catch {
    return null;
  }
}

const root = document.documentElement;
root.dataset.theme = remembered("theme") ?? "";

function upload(field) {
  forgetMistakes();
  if (field.files[0].size > field.dataset.most) complain(field, field.dataset.tooLarge);
  else field.form.requestSubmit();
  // Or choosing the same file again would be no change, and nothing would happen.
  field.value = "";
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-remember]")) remembered(target.dataset.remember, target.value);
  if (target.type === "file") target.files.length && upload(target);
  fitToBranch();
});

// A form offers only the sizes and settings that its branch has.
function fitToBranch() {
  const branch = document.getElementById("branch");
  for (const part of document.querySelectorAll("[data-branches]")) {
    part.disabled = part.hidden = !part.dataset.branches.split(" ").includes(branch.value);
    if (part.disabled && part.selected) {
      const offered = [...part.parentElement.options].filter((each) => each.dataset.branches.split(" ").includes(branch.value));
      offered.at(-1).selected = true;
    }
  }
}

// House rules that are half written outlast a look at another page, for as long as their file is unchanged.
let draft = null;
const draftIn = (box) => ({ text: box.value, revision: box.form.elements.revision.value });

function restoreDraft(request) {
  const box = document.getElementById("toml");
  if (!box || !request) return;
  // A change that the box did not send is a Load or an Undo, which the box must then show.
  if (request.sent?.has(box)) draft = draftIn(box);
  else if (request.body || draftIn(box).revision !== draft?.revision) draft = null;
  box.value = draft?.text ?? box.defaultValue;
}

let typing;
document.addEventListener("input", ({ target }) => {
  clearTimeout(typing);
  if (target.id === "toml") {
    draft = draftIn(target);
    first("[data-checked]")?.replaceChildren("Checked before your latest typing");
  }
  if (target.id === "vs_toml") target.form.elements.vs.value ||= "these";
  if (target.form?.matches("[data-searches]")) typing = setTimeout(() => target.form?.requestSubmit(), 200);
});

function closeMenus(but) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(but);
}

document.addEventListener("toggle", ({ target }) => {
  if (!target.matches(".menu[open]")) return;
  target.lastElementChild.scrollIntoView({ block: "nearest" });
  if (target.matches(".quick *")) target.querySelector("input:not([type=hidden])")?.focus();
}, true);

// Phones at the table are on plain HTTP, where there is no `navigator.clipboard`.
function copy(button) {
  const box = Object.assign(document.createElement("textarea"), { className: "unseen", readOnly: true, value: button.dataset.copies });
  button.after(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  focusOn(button);
  if (!isCopied) return complain(button, "This browser refused to copy. Download the text instead.");
  button.classList.add("copied");
  setTimeout(() => button.classList.remove("copied"), 2000);
}

document.addEventListener("click", ({ target }) => {
  if (target.isConnected) closeMenus(target);
  if (target.matches("[data-copies]")) copy(target);
  if (target.id === "theme") {
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    remembered("theme", (root.dataset.theme = isDark ? "light" : "dark"));
  }
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape" && !event.isComposing) {
    // Closing the menu leaves the field, which would save it.
    if (target.matches("[data-saves] :is(input, [data-one-line])")) target.value = target.form.elements.was.value;
    if (isRolledName(target)) target.value = target.defaultValue;
    document.querySelector(".menu[open]:focus-within > summary")?.focus();
    closeMenus(null);
  }
  // Enter in a one-line field does what the button beside it does, or else saves the field.
  const beside = target.matches("input") && target.closest(".inline")?.querySelector("button");
  if (key === "Enter" && !event.isComposing && (beside || target.matches("[data-one-line]"))) {
    event.preventDefault();
    if (!event.repeat) target.form.requestSubmit(beside || null);
  }
});

// "Again" stands in for the form's own button, once that has scrolled away.
const goWatcher = new IntersectionObserver((sightings) => root.classList.toggle("go-in-view", sightings.at(-1).isIntersecting));

document.addEventListener("shown", ({ detail: request }) => {
  // A menu whose work is done gets out of the way.
  const menu = request?.body && !request.form.matches("[data-saves]") && request.source?.closest(":is([data-closes], .tray) .menu");
  if (menu?.isConnected) menu.open = false;
  goWatcher.disconnect();
  if (first("#go")) goWatcher.observe(first("#go"));
  for (const field of document.querySelectorAll("[data-remember]")) {
    const was = remembered(field.dataset.remember);
    if ([...field.options].some((option) => option.value === was)) field.value = was;
  }
  restoreDraft(request);
  fitToBranch();
});

// A Marine's skill points: what is left follows the typing.
document.addEventListener("input", ({ target }) => {
  const form = target.closest?.("form.spending");
  if (!form) return;
  const counted = [...form.querySelectorAll(".skill input")].filter((box) => box.previousElementSibling.value !== "");
  const spent = counted.reduce((sum, box) => sum + (parseInt(box.value, 10) || 0), 0);
  form.querySelector("#left").textContent = form.dataset.points - spent;
});
