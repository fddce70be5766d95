// The small things that a class's pages do: copying, printing, full screen and keeping a choice.

import "./copy.js";
import { notify } from "./notices.js";
import { post, submit } from "./page.js";

const SMALLEST_NAMES = 8;
// For each field that saves itself, the value that the server last drew.
const drawn = new WeakMap();
let lastSave = Promise.resolve();
let sentForm = null;

function toggleFullScreen() {
  const page = document.documentElement;
  // Before 16.4 Safari has only the prefixed names.
  if (page.webkitRequestFullscreen) {
    document.webkitFullscreenElement ? document.webkitExitFullscreen() : page.webkitRequestFullscreen();
  } else {
    document.fullscreenElement ? document.exitFullscreen?.() : page.requestFullscreen?.();
  }
}

const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const shownValue = (field) => (isTick(field) ? field.checked : field.value);

function storedValue(field) {
  if (isTick(field)) return field.defaultChecked;
  if (!field.options) return field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0]).value;
}

// Saved at once, since the round may be started from the projector's page instead.
async function save(field) {
  const token = field.form.elements.csrfmiddlewaretoken;
  const body = new URLSearchParams({ [token.name]: token.value, [field.name]: shownValue(field) });
  const answer = await (lastSave = lastSave.then(() => post(field.dataset.savesTo, body)));
  if (answer.error) notify(answer.message);
}

// A field that has been touched ignores new markup, and would hide a change made elsewhere.
function showStoredChoices() {
  for (const field of document.querySelectorAll("[data-saves-to]")) {
    const stored = storedValue(field);
    if (drawn.has(field) && drawn.get(field) !== stored) field[isTick(field) ? "checked" : "value"] = stored;
    drawn.set(field, stored);
  }
}

// The server sizes the projector's names by counting letters, and some letters are wide.
function fitNames() {
  const wall = document.querySelector("[data-crowd]");
  const names = wall?.querySelector("#arrivals ul");
  const cutOff = () => names.firstElementChild.getBoundingClientRect().top < names.getBoundingClientRect().top;
  while (names && cutOff() && wall.dataset.crowd < SMALLEST_NAMES) wall.dataset.crowd++;
}

function hasUnsavedTyping(form) {
  const fields = [...form.querySelectorAll("input, select")];
  return form !== sentForm && fields.some((field) => shownValue(field) !== storedValue(field));
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-full-screen]")) toggleFullScreen();
});

document.addEventListener("change", ({ target }) => {
  if (target.hasAttribute("data-submits")) submit(target.form);
  if (target.dataset.savesTo) save(target);
});

document.addEventListener("submit", ({ target }) => {
  sentForm = target;
  // A page that was the answer to a form cannot be gone back to: the browser shows an error instead.
  if (target.dataset.backTo) history.replaceState(null, "", target.dataset.backTo);
});
addEventListener("beforeunload", (event) => {
  if (![...document.querySelectorAll("form[data-warns-unsaved]")].some(hasUnsavedTyping)) return;
  event.preventDefault();
  event.returnValue = true;
});

for (const update of [showStoredChoices, fitNames]) {
  document.addEventListener("page:updated", update);
  update();
}
