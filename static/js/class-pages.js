// The small things that a class's pages do: copying, printing, full screen and saving a choice.

import "./copy.js";
import { post } from "./page.js";

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-full-screen]")) {
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.();
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.hasAttribute("data-submits")) target.form.requestSubmit();
  // Saved at once, since the round may be started from the projector's page instead.
  if (target.dataset.savesTo) {
    const token = target.form.elements.csrfmiddlewaretoken;
    post(target.dataset.savesTo, new URLSearchParams({ [token.name]: token.value, [target.name]: target.value }));
  }
});
