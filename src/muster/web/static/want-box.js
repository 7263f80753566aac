// The want boxes. Each asks the app what its text means and what may follow it, and knows none of the language itself.
"use strict";

const isWantBox = (element) => element.matches("[data-want-box]");
const wordsOf = (box) => document.getElementById(`${box.id}-words`);
const chosenWord = (box) => wordsOf(box).querySelector("[aria-selected=true]");
let wantTopic = "";
// One question is out at a time, since the site's Python cannot drop one. The latest text is asked about next.
let askingAboutWant = false;
const staleBoxes = new Set();

async function askAbout(changed) {
  staleBoxes.add(changed);
  if (askingAboutWant) return;
  askingAboutWant = true;
  for (const box of staleBoxes) {
    staleBoxes.delete(box);
    const [text, caret] = [box.value, box === document.activeElement ? box.selectionEnd : box.value.length];
    const address = new URL(box.dataset.wantBox, location);
    // Of two fields with one name the first counts, so the form's switches come before the address's.
    const switches = [...box.form.querySelectorAll("#options [name]")].map((field) => [field.name, field.value]);
    const fields = [["before", text.slice(0, caret)], ["after", text.slice(caret)], ["topic", wantTopic], ...switches, ...address.searchParams];
    // With no answer the box is a plain one, and sending the form says what is wrong.
    const answer = await fetch(withFields(address, fields)).then((response) => response.ok && response.text(), () => null);
    if (answer && !staleBoxes.has(box) && box.isConnected && box.value === text) showWantHelp(box, answer);
  }
  askingAboutWant = false;
}

function showWantHelp(box, answer) {
  chooseWord(box, null);
  for (const part of new DOMParser().parseFromString(answer, "text/html").querySelectorAll("body > [id]")) {
    const shown = document.getElementById(part.id);
    // A screen reader would say an unchanged reading again.
    if (shown.innerHTML !== part.innerHTML) shown.replaceChildren(...part.childNodes);
    if (part.hasAttribute("aria-label")) shown.setAttribute("aria-label", part.getAttribute("aria-label"));
  }
  wordsOf(box).scrollTop = 0;
}

function chooseWord(box, word) {
  chosenWord(box)?.removeAttribute("aria-selected");
  word?.setAttribute("aria-selected", "true");
  word?.scrollIntoView({ block: "nearest" });
  if (word) box.setAttribute("aria-activedescendant", word.id);
  else box.removeAttribute("aria-activedescendant");
}

function takeWord(box, { dataset: { topic, before, after } }) {
  if (topic === undefined) {
    box.value = before + after;
    box.setSelectionRange(before.length, before.length);
    box.scrollLeft = after ? box.scrollLeft : box.scrollWidth;
  }
  wantChanged(box, topic);
}

function wantChanged(box, topic = "") {
  wantTopic = topic;
  chooseWord(box, null);
  box.removeAttribute("aria-invalid");
  for (const old of box.form.querySelectorAll(`#${box.id}-missed, .mistake.passing`)) old.remove();
  askAbout(box);
}

document.addEventListener("input", ({ target }) => isWantBox(target) && wantChanged(target));

document.addEventListener("focusin", ({ target }) => {
  if (isWantBox(target) && !wordsOf(target).children.length && !target.matches("[aria-invalid]")) askAbout(target);
});

// A one-line box would run the lines of a stat block together.
document.addEventListener("paste", (event) => {
  const lines = event.clipboardData.getData("text").trim().split(/,?\s*[\r\n]\s*/);
  if (!isWantBox(event.target) || lines.length < 2) return;
  event.preventDefault();
  document.execCommand("insertText", false, lines.join(", "));
});

// It comes first, since Enter on a chosen word must not also press the button beside the box.
document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (!isWantBox(box) || event.isComposing) return;
  const [words, chosen] = [[...wordsOf(box).children], chosenWord(box)];
  const step = { ArrowDown: 1, ArrowUp: -1, ...(chosen && { ArrowRight: 1, ArrowLeft: -1 }) }[event.key];
  if (step) chooseWord(box, chosen ? words[words.indexOf(chosen) + step] : words.at(Math.min(step, 0)));
  else if (event.key === "Enter" && chosen) takeWord(box, chosen);
  else if (event.key === "Escape" && (chosen || wantTopic)) wantChanged(box);
  else return;
  event.preventDefault();
  event.stopPropagation();
}, true);

// The focus stays where it is, so a phone's keyboard neither closes nor opens.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest(".want [role=option]")) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const word = target.closest(".want [role=option]");
  if (word) takeWord(word.closest(".want").querySelector("input"), word);
  if (target.matches("[data-want]")) {
    const box = target.form.elements[target.dataset.for];
    box.value = target.dataset.want;
    target.form.requestSubmit(box.parentElement.querySelector("button"));
  }
});

// A new page brings its own reading, unless the want was typed in while it came.
document.addEventListener("shown", () => {
  wantTopic = "";
  for (const box of document.querySelectorAll("[data-want-box]")) if (askingAboutWant || isEdited(box)) askAbout(box);
});
