// What lies over the table gets out of the way: on Escape, on a tap elsewhere, and when focus moves
// to something under it.

const openDrawers = () => [...document.querySelectorAll(".drawer[open]")];

function close(drawer) {
  if (drawer.contains(document.activeElement)) drawer.querySelector("summary").focus();
  drawer.open = false;
}

export function closeDrawers() {
  openDrawers().forEach(close);
}

function closeDrawersAwayFrom({ target }) {
  openDrawers().filter((drawer) => !drawer.contains(target)).forEach((drawer) => (drawer.open = false));
}

document.addEventListener("keydown", ({ key }) => key === "Escape" && closeDrawers());
document.addEventListener("pointerdown", closeDrawersAwayFrom);
document.addEventListener("focusin", closeDrawersAwayFrom);

// A browser closes a popover on a tap elsewhere, but not when the keyboard leaves it.
document.addEventListener("focusin", ({ target }) => {
  if (target.hasAttribute("popovertarget")) return;
  for (const sheet of document.querySelectorAll("[popover]")) {
    if (!sheet.contains(target)) sheet.togglePopover?.(false);
  }
});

// Older school tablets have no popovers. There the style sheet opens the one named by `data-sheet`.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[popovertarget]");
  if (!button || button.popoverTargetElement) return;
  const { dataset } = document.documentElement;
  dataset.sheet = dataset.sheet ? "" : button.getAttribute("popovertarget");
});
