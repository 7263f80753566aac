// Fields that save themselves: when they are left, when the page is hidden, and notes at each pause in the typing too.
"use strict";

const PAUSE_MS = 1000;
let pause;

const isRolledName = (field) => field.matches("[data-amended] #rename input");

function saveInHand(field) {
  if (!isUnsaved(field)) return;
  const { form } = field;
  if (!field.matches("[data-saves-as-typed]")) return form.requestSubmit();
  forgetMistakes();
  const sent = new Map([[field, field.value]]);
  change(new URL(form.getAttribute("action"), location), { source: field, sent, form, body: new FormData(form), quiet: true });
}

document.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-saves]")) target.form.requestSubmit();
  if (isRolledName(target)) amend(target);
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-saves-as-typed]")) return;
  clearTimeout(pause);
  pause = setTimeout(() => saveInHand(target), PAUSE_MS);
});

// An entry that is half written outlasts a look at another page, and a reload. Ctrl and Enter write it.
const entryDraft = (box, text) => remembered(`muster-draft-${box.dataset.draft}`, text, "sessionStorage") ?? "";

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-draft]")) entryDraft(target, target.value);
});

document.addEventListener("keydown", ({ target, key, ctrlKey, metaKey, repeat }) => {
  if (key === "Enter" && (ctrlKey || metaKey) && !repeat && target.matches("[data-draft]")) target.form.requestSubmit();
});

document.addEventListener("shown", ({ detail: request }) => {
  for (const [field, text] of request?.sent ?? []) {
    if (field.dataset.draft && entryDraft(field) === text) entryDraft(field, "");
  }
  const box = first("[data-draft]");
  if (box && !box.value) box.value = entryDraft(box);
});

// A phone may drop a hidden page without warning.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) saveInHand(document.activeElement);
});
