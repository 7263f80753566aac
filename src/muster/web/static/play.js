// Play: words that explain themselves, and keeping the story and the question in view.
"use strict";

// Names, a person's own prose and whatever is already a control are left as they are.
const UNEXPLAINED = "a, button, summary, label, bdi, h2, h3, th, .word, .welcome, .portrait, .footer, .heads, .legend, [data-unexplained]";
let glossary = [];
let anyWord;
let asker;

// A number in a term stands for any number, though not in a grade. A common word may begin a sentence, or be plural.
function patternOf(word) {
  const plain = word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  if (/^[EO]\d+$/.test(word)) return plain;
  const pattern = plain.replace(/\d[\d,]*/g, "\\d+(?:,\\d{3})*");
  return /^[a-z]/.test(word) ? `[${word[0]}${word[0].toUpperCase()}]${pattern.slice(1)}(?:e?s)?` : pattern;
}

function readGlossary() {
  glossary = [...document.querySelectorAll("#glossary dt")]
    .map((term) => ({ word: term.textContent, meaning: term.nextElementSibling.textContent }))
    .sort((a, b) => b.word.length - a.word.length);
  const patterns = glossary.map(({ word }) => `(${patternOf(word)})`);
  anyWord = new RegExp(`(^|[^\\p{L}\\d])(?:${patterns.join("|")})(?![\\p{L}\\d])`, "gu");
}

// A name is marked once in each paragraph, and a common word once in the whole part.
function markWords(part, but) {
  const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) if (!walker.currentNode.parentElement.closest(UNEXPLAINED)) texts.push(walker.currentNode);
  const lastIn = new Map();
  for (const text of texts) {
    const pieces = [];
    let done = 0;
    for (const match of text.data.matchAll(anyWord)) {
      const group = match.findIndex((found, place) => place > 1 && found);
      // Two ranks may differ only in a number.
      const exact = glossary.findIndex(({ word }) => word === match[group]);
      const at = exact < 0 ? group - 2 : exact;
      const home = /^[a-z]/.test(glossary[at].word) ? part : text.parentElement.closest("p, li, h1, div");
      if (at === but || lastIn.get(at) === home) continue;
      lastIn.set(at, home);
      const word = Object.assign(document.createElement("span"), { className: "word", textContent: match[group], tabIndex: -1 });
      word.setAttribute("role", "button");
      word.dataset.entry = at;
      pieces.push(text.data.slice(done, match.index + match[1].length), word);
      done = match.index + match[0].length;
    }
    if (done) text.replaceWith(...pieces, text.data.slice(done));
  }
}

function closeMeaning() {
  if (first("#meaning:focus-within")) focusOn(asker);
  first("#meaning")?.remove();
  asker?.removeAttribute("aria-expanded");
}

function explain(word) {
  const from = word.closest("#meaning") ? asker : word;
  closeMeaning();
  asker = from;
  const entry = glossary[word.dataset.entry];
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const meaning = make("p", { id: "meaning-text", textContent: entry.meaning });
  const title = /\d/.test(entry.word) ? word.textContent : entry.word[0].toUpperCase() + entry.word.slice(1);
  const card = make("div", { id: "meaning", tabIndex: -1 });
  card.append(make("b", { textContent: title }), make("button", { textContent: "Close", onclick: closeMeaning }), meaning);
  card.setAttribute("role", "dialog");
  card.setAttribute("aria-label", title);
  card.setAttribute("aria-describedby", meaning.id);
  markWords(meaning, Number(word.dataset.entry));
  document.body.append(card);
  asker.setAttribute("aria-expanded", "true");
  focusOn(card);
  scrollBy(0, Math.max(0, asker.getBoundingClientRect().bottom + 12 - card.getBoundingClientRect().top));
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".word")) explain(target);
  else if (!target.closest("#meaning")) closeMeaning();
});

// Tab goes from answer to answer, so the words have the arrow keys.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!first("#glossary") || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (key === "Escape" || (key === "Tab" && target.matches("#meaning button"))) closeMeaning();
  if (target.matches(".word") && (key === "Enter" || key === " ")) {
    event.preventDefault();
    explain(target);
  } else if ((key === "ArrowRight" || key === "ArrowLeft") && !target.matches("input, select, textarea, .scrolls")) {
    const words = [...(target.closest("#meaning") ?? document).querySelectorAll(".word")].filter((word) => word.offsetParent && !word.closest("details:not([open])"));
    const onSide = (side) => words.filter((word) => target.compareDocumentPosition(word) & side);
    focusOn(key === "ArrowRight" ? onSide(Node.DOCUMENT_POSITION_FOLLOWING)[0] : onSide(Node.DOCUMENT_POSITION_PRECEDING).at(-1), "nearest");
  }
});

// From the top of the page if the first answer then shows, and otherwise from the top of the story.
function showTheTurn() {
  const [turn, way] = [first("#question"), first(".option, #throw, .onward > *")];
  const needed = way.getBoundingClientRect().bottom + scrollY - first(".dock").getBoundingClientRect().top + 48;
  const top = needed <= 0 ? 0 : turn.getBoundingClientRect().top + scrollY - 6;
  scrollTo(0, first("#faces") ? Math.max(top, needed) : top);
}

document.addEventListener("shown", ({ detail: request }) => {
  if (!request?.quiet) closeMeaning();
  if (!first("#glossary")) return;
  readGlossary();
  for (const part of document.querySelectorAll("[data-explains]")) markWords(part);
  if (!request?.source || request.quiet || request.source.closest(".toolbar")) return;
  for (const fold of document.querySelectorAll("[data-closes]")) fold.open = false;
  // After the page has been put in its usual place. A new goal or recruit is seen from the top.
  const isMove = request.form?.id === "question";
  queueMicrotask(() => (isMove ? showTheTurn() : scrollTo(0, 0)));
});
