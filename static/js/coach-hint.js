// Shows the coach's hint at the table, until the next move makes it stale.

import { showPart } from "./coach-part.js";

let asking = null;
let seq = null;

function closeHint() {
  asking?.abort();
  asking = null;
  if (document.activeElement?.matches(".hint-close")) document.querySelector(".hint-ask").focus();
  document.querySelector(".hint-words")?.replaceChildren();
}

function openHint(link) {
  const words = document.querySelector(".hint-words");
  seq ??= Number(document.querySelector('#board-form [name="seq"]').value);
  asking = new AbortController();
  showPart(link.href, words, asking.signal).catch((error) => words.replaceChildren(error.message));
}

document.addEventListener("click", (event) => {
  const control = event.target.closest(".hint-ask, .hint-close");
  if (!control) return;
  event.preventDefault();
  asking ? closeHint() : openHint(control);
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && closeHint());

document.addEventListener("table:state", ({ detail: state }) => {
  if (state.seq !== seq) closeHint();
  seq = state.seq;
});
