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

// A phone may drop a hidden page without warning.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) saveInHand(document.activeElement);
});
