// Puts an answer on screen, so that the page keeps its place and what was typed in it.
"use strict";

const first = (selector) => document.querySelector(selector);
const isTickable = (field) => field.matches("[type=checkbox], [type=radio]");
const valueOf = (field) => (isTickable(field) ? field.checked : field.value);

function isEdited(field) {
  if (isTickable(field)) return field.checked !== field.defaultChecked;
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((each) => each.defaultSelected));
  return field.value !== field.defaultValue;
}

const isUnsaved = (field) => field.matches("[data-saves] :is(textarea, input)") && field.value !== field.form.elements.was.value;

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

function forgetMistakes() {
  for (const note of document.querySelectorAll(".mistake.passing")) note.remove();
}

// Gives whether the new page is the same place as the old one. If so, only what differs is changed.
function swap(page, request) {
  const [old, fresh] = [document, page].map((each) => each.getElementById("page"));
  const isSamePlace = old.dataset.place === fresh.dataset.place;
  document.title = page.title;
  if (isSamePlace) morph(old, fresh, request.sent);
  else old.replaceWith(fresh);
  document.dispatchEvent(new CustomEvent("shown", { detail: request }));
  return isSamePlace;
}

function morph(old, fresh, sent = new Map()) {
  const fields = [...old.querySelectorAll("input:not([type=hidden]), textarea, select")];
  // What was typed or ticked for one soldier is not meant for the next.
  const subjects = [undefined, ...[...fresh.querySelectorAll("[data-about]")].map((part) => part.dataset.about)];
  const stillApplies = (field) => subjects.includes(field.closest("[data-about]")?.dataset.about);
  const unsent = fields.filter((field) => stillApplies(field) && isEdited(field) && sent.get(field) !== valueOf(field));
  // A field that is being typed in must still say what it began as, or it would overwrite another tab's text.
  const formsInHand = unsent.filter((field) => !sent.has(field)).map((field) => field.closest("[data-saves]"));
  const callbacks = {
    beforeNodeMorphed: (node) => !formsInHand.includes(node),
    beforeNodeRemoved: (node) => !node.matches?.(".mistake.passing"),
    beforeAttributeUpdated(name, element, how) {
      // A fold stays as the user left it, unless the new page needs it open.
      if (name === "open") return how === "update";
      const isValue = ["value", "checked", "selected"].includes(name);
      return !(isValue && unsent.includes(element.closest("select") ?? element));
    },
  };
  Idiomorph.morph(old, fresh, { callbacks });
}

function focusOn(element, block) {
  element?.focus({ preventScroll: true });
  if (block) element?.scrollIntoView({ block });
}

function keepPlace(address, isSamePlace, request) {
  const linked = document.getElementById(address.hash.slice(1));
  const isAside = isSamePlace && request.source?.closest(".toolbar");
  if (!isSamePlace) scrollTo(0, 0);
  if (request.left) {
    focusOn(document.getElementById(request.left.focus));
    scrollTo(0, request.left.scroll);
  } else if (first("[aria-invalid]")) {
    focusOn(first("[aria-invalid]"), "center");
  } else if (linked) {
    focusOn(linked, linked.matches("a") ? "center" : "start");
  } else if (first("[data-focus]") && !isAside) {
    focusOn(first("[data-focus]"), "nearest");
  } else {
    if (!isSamePlace || document.activeElement === document.body) focusOn(first("main"));
    if (!request.body && request.source?.closest(".controls, .again")) reveal(first(".result"));
  }
}

// On a phone, a new result lies below the form that asked for it.
function reveal(result) {
  const top = result?.getBoundingClientRect().top;
  if (top < 0 || top > innerHeight / 2) result.scrollIntoView();
}
