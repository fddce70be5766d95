// The small things that a class's pages do: copying, printing, full screen and moving a pupil.

import "./copy.js";
import "./page.js";

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-full-screen]")) {
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.();
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.hasAttribute("data-submits")) target.form.requestSubmit();
});
