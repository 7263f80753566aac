// The want box. It asks the app what the text means and what may follow it, and knows none of the language itself.
"use strict";

const wantBox = () => first("[data-want-box]");
const chosenWord = () => first("#want-words [aria-selected=true]");
let wantTopic = "";
// One question is out at a time, since the site's Python cannot drop one. The latest text is asked about next.
let askingAboutWant = false;
let wantIsStale = false;

async function askAboutWant() {
  wantIsStale = true;
  if (askingAboutWant) return;
  askingAboutWant = true;
  while (wantIsStale && wantBox()) {
    wantIsStale = false;
    const box = wantBox();
    const [text, caret] = [box.value, box === document.activeElement ? box.selectionEnd : box.value.length];
    const switches = [...box.form.querySelectorAll("#options [name]")].map((field) => [field.name, field.value]);
    const fields = [["before", text.slice(0, caret)], ["after", text.slice(caret)], ["topic", wantTopic], ...switches];
    // With no answer the box is a plain one, and sending the form says what is wrong.
    const answer = await fetch(withFields(new URL(box.dataset.wantBox, location), fields))
      .then((response) => response.ok && response.text(), () => null);
    if (answer && !wantIsStale && box === wantBox() && box.value === text) showWantHelp(answer);
  }
  askingAboutWant = false;
}

function showWantHelp(answer) {
  chooseWord(null);
  for (const part of new DOMParser().parseFromString(answer, "text/html").querySelectorAll("body > [id]")) {
    const shown = document.getElementById(part.id);
    // A screen reader would say an unchanged reading again.
    if (shown.innerHTML !== part.innerHTML) shown.replaceChildren(...part.childNodes);
    if (part.hasAttribute("aria-label")) shown.setAttribute("aria-label", part.getAttribute("aria-label"));
  }
  first("#want-words").scrollTop = 0;
}

function chooseWord(word) {
  chosenWord()?.removeAttribute("aria-selected");
  word?.setAttribute("aria-selected", "true");
  word?.scrollIntoView({ block: "nearest" });
  if (word) wantBox().setAttribute("aria-activedescendant", word.id);
  else wantBox().removeAttribute("aria-activedescendant");
}

function takeWord({ dataset: { topic, before, after } }) {
  const box = wantBox();
  if (topic === undefined) {
    box.value = before + after;
    box.setSelectionRange(before.length, before.length);
    box.scrollLeft = after ? box.scrollLeft : box.scrollWidth;
  }
  wantChanged(topic);
}

function wantChanged(topic = "") {
  wantTopic = topic;
  chooseWord(null);
  wantBox().removeAttribute("aria-invalid");
  first("#want-missed")?.remove();
  askAboutWant();
}

document.addEventListener("input", ({ target }) => {
  if (target === wantBox()) wantChanged();
});

// A one-line box would run the lines of a stat block together.
document.addEventListener("paste", (event) => {
  const lines = event.clipboardData.getData("text").trim().split(/,?\s*[\r\n]\s*/);
  if (event.target !== wantBox() || lines.length < 2) return;
  event.preventDefault();
  document.execCommand("insertText", false, lines.join(", "));
});

document.addEventListener("keydown", (event) => {
  if (event.target !== wantBox() || event.isComposing) return;
  const [words, chosen] = [[...first("#want-words").children], chosenWord()];
  const step = { ArrowDown: 1, ArrowUp: -1, ...(chosen && { ArrowRight: 1, ArrowLeft: -1 }) }[event.key];
  if (step) chooseWord(chosen ? words[words.indexOf(chosen) + step] : words.at(Math.min(step, 0)));
  else if (event.key === "Enter" && chosen) takeWord(chosen);
  else if (event.key === "Escape" && (chosen || wantTopic)) wantChanged();
  else return;
  event.preventDefault();
});

// The focus stays where it is, so a phone's keyboard neither closes nor opens.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest("#want-words [role=option]")) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const word = target.closest("#want-words [role=option]");
  if (word) takeWord(word);
  if (target.matches("[data-want]")) {
    target.form.elements.want.value = target.dataset.want;
    target.form.requestSubmit();
  }
});

// A new page brings its own reading, unless the want was typed in while it came.
document.addEventListener("shown", () => {
  wantTopic = "";
  if (wantBox() && (askingAboutWant || isEdited(wantBox()))) askAboutWant();
});
