// Small things that only the browser can do: the theme, pickers, menus, and fields that save themselves.
"use strict";

const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "";

// Arrowing through a closed picker changes it at each step, so each step starts again from this text.
let wantBeforePicking = "";
for (const type of ["focusin", "pointerdown"]) {
  document.addEventListener(type, ({ target }) => {
    if (target.matches("[data-picks]")) wantBeforePicking = target.form.elements.want.value;
  });
}
document.addEventListener("focusout", ({ target }) => {
  if (target.matches("[data-picks]")) target.value = "";
});

function pick(picker) {
  const address = new URL(picker.dataset.picks, location);
  address.searchParams.set("want", wantBeforePicking);
  address.searchParams.set("pick", picker.value);
  changes = changes.then(async () => {
    const response = await fetch(address).catch(() => null);
    if (response?.ok) picker.form.elements.want.value = await response.text();
    else complain(picker, NO_ANSWER);
  });
}

function upload(field) {
  if (field.files[0].size > field.dataset.most) complain(field, field.dataset.tooLarge);
  else field.form.requestSubmit();
  // Or choosing the same file again would be no change, and nothing would happen.
  field.value = "";
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-remember]")) localStorage.setItem(target.dataset.remember, valueOf(target));
  if (target.matches("[data-picks]")) target.value && pick(target);
  else if (target.type === "file") target.files.length && upload(target);
  else if (target.form?.matches("[data-saves]")) target.form.requestSubmit();
  countTicks();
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

let typing;
document.addEventListener("input", ({ target }) => {
  clearTimeout(typing);
  if (target.id === "vs_toml") target.form.elements.vs.value ||= "these";
  if (target.form?.matches("[data-searches]")) typing = setTimeout(() => target.form?.requestSubmit(), 200);
});

function countTicks() {
  const ticked = document.querySelectorAll("[data-tick]:checked");
  for (const count of document.querySelectorAll("[data-ticks]")) {
    count.textContent = ticked.length === 1 ? ticked[0].dataset.tick : `${ticked.length} chosen`;
  }
}

function closeMenus(but) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(but);
}

document.addEventListener("click", ({ target }) => {
  if (target.isConnected) closeMenus(target);
  if (target.matches("[data-want]")) {
    target.form.elements.want.value = target.dataset.want;
    target.form.requestSubmit();
  }
  if (target.id === "theme") {
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    localStorage.setItem("theme", (root.dataset.theme = isDark ? "light" : "dark"));
  }
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") {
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

document.addEventListener("shown", () => {
  for (const field of document.querySelectorAll("[data-remember]")) {
    const was = localStorage.getItem(field.dataset.remember);
    if (was !== null && field.type === "checkbox") field.checked = was === "true";
    else if ([...(field.options ?? [])].some((option) => option.value === was)) field.value = was;
  }
  for (const news of document.querySelectorAll(".news")) news.scrollTop = news.scrollHeight;
  countTicks();
  fitToBranch();
});
