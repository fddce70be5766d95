// Keyboard shortcuts, and the switches for them and for sound.

import { scoresInWords, turnInWords } from "./attention.js";
import { isShown } from "./board.js";
import { announce } from "./notices.js";
import { recall, remember } from "./storage.js";

const TYPING = 'input:not([type="checkbox"], [type="radio"]), textarea, select, dialog[open]';

const COMMANDS = {
  s: () => announce(scoresInWords()),
  w: () => announce(turnInWords()),
  m() {
    remember("sound", recall("sound") === "off" ? "on" : "off");
    showSwitches();
    announce(`Sound ${recall("sound")}.`);
  },
  "?"() {
    const list = document.getElementById("keys");
    for (let fold = list; fold; fold = fold.parentElement.closest("details")) fold.open = true;
    list?.querySelector("summary").focus();
  },
};

function showSwitches() {
  for (const box of document.querySelectorAll("[data-switch]")) box.checked = recall(box.dataset.switch) !== "off";
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.defaultPrevented) return;
  if (recall("keys") === "off" || event.target.closest(TYPING)) return;
  const key = event.key.toLowerCase();
  const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key && isShown(each));
  if (!control && !Object.hasOwn(COMMANDS, key)) return;
  event.preventDefault();
  if (!control) return COMMANDS[key]();
  control.focus({ preventScroll: true });
  control.click();
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset.switch) remember(target.dataset.switch, target.checked ? "on" : "off");
});

document.addEventListener("page:updated", showSwitches);
showSwitches();
