// Tells a browser that is too old so. It is written in the JavaScript of 2011, which every one of them reads.
(function () {
  "use strict";

  // The last thing that Muster needs to have reached Chrome and Safari.
  function sendsButtons() {
    try {
      new FormData(document.createElement("form"), "no button");
      return false;
    } catch (refusal) {
      return true;
    }
  }

  // And Firefox.
  var hasSelectors = window.CSS && CSS.supports && CSS.supports("selector(:has(a))");
  if (hasSelectors && sendsButtons()) return;
  var note = document.createElement("p");
  note.id = "too-old";
  note.setAttribute("role", "alert");
  note.textContent =
    "This browser is too old for Muster, which needs Safari 16.4, Chrome or Edge 112, Firefox 121, or a later one. " +
    "On an iPhone or iPad, update to iOS 16.4 or later.";
  document.body.insertBefore(note, document.body.firstChild);
})();
