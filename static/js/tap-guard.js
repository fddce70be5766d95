// What a tap does never changes under the finger. After a press this watches that one spot, and when
// something else comes to lie there, it covers the spot for a moment. The rest of the page stays live.
// It is a plain script in the head, so that it is at work before a new page can be tapped.

(() => {
  // Long enough for a slow server to answer the press.
  const WATCH_MS = 5000;
  const COVER_MS = 700;
  // A press that follows another this soon is part of the same gesture.
  const BOUNCE_MS = 350;
  // A form whose answer has not come by now may be sent again.
  const RESEND_MS = 5000;
  const CONTROLS = "button, a[href], input, select, textarea, summary, label";
  // Nothing outside these can lie over them. A closed popover that shows is an ordinary part of the page.
  const TOP_LAYER = "popover" in HTMLElement.prototype ? "dialog, :popover-open" : "dialog";
  const HANDED_ON = "dicehall:tap";

  const cover = document.createElement("div");
  cover.className = "tap-cover";
  // A phone steers a tap to the nearest thing that listens for one, which must not be the button below.
  cover.addEventListener("mousedown", swallow);
  const changes = new MutationObserver(look);
  // The last press: its place, what the control there did, and what lies there now.
  let spot = null;
  let clickedAt = -Infinity;
  let bounced = false;
  let clicked = "";
  // The form that is on its way to a new page: what it asked for, and when it left.
  let sent = null;
  let watchTimer, coverTimer, frame;

  /** What pressing this element would do, as text. A control that is only relabelled does the same. */
  function purposeOf(element) {
    const found = element && element.closest(CONTROLS);
    if (!found) return "";
    const control = found.control || found;
    const { form } = control;
    const seat = control.closest("[data-for]");
    const hidden = form ? [...form.querySelectorAll('[type="hidden"]:not([name="seq"]):not([name^="csrf"])')] : [];
    return JSON.stringify([
      ["name", "value", "href", "formaction"].map((name) => control.getAttribute(name)),
      control.id || control.name || control.textContent.trim(),
      form && form.getAttribute("action"),
      hidden.map((field) => field.value),
      seat && seat.dataset.for,
    ]);
  }

  function watch(x, y, pressed) {
    stopWatching();
    spot = { x, y, pressed, now: pressed };
    changes.observe(document.documentElement, { subtree: true, childList: true, attributes: true });
    watchTimer = setTimeout(stopWatching, WATCH_MS);
    frame = requestAnimationFrame(lookEachFrame);
  }

  function stopWatching() {
    spot = null;
    changes.disconnect();
    clearTimeout(watchTimer);
    cancelAnimationFrame(frame);
  }

  // Scrolling and styles move things too, and no observer hears of that.
  function lookEachFrame() {
    look();
    frame = requestAnimationFrame(lookEachFrame);
  }

  function look() {
    const element = document.elementsFromPoint(spot.x, spot.y).find((each) => each !== cover);
    const purpose = purposeOf(element);
    if (purpose === spot.now) return;
    spot.now = purpose;
    if (purpose === spot.pressed) return uncover();
    const layer = element && element.closest(TOP_LAYER);
    (layer || document.documentElement).append(cover);
    cover.style.left = cover.style.top = "0";
    const { left, top, width, height } = cover.getBoundingClientRect();
    cover.style.left = `${spot.x - left - width / 2}px`;
    cover.style.top = `${spot.y - top - height / 2}px`;
    keepCovered();
  }

  function keepCovered() {
    clearTimeout(coverTimer);
    coverTimer = setTimeout(uncover, COVER_MS);
  }

  function uncover() {
    cover.remove();
  }

  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  const listen = (type, listener) => addEventListener(type, listener, true);

  listen("pointerdown", (event) => {
    bounced = event.timeStamp - clickedAt < BOUNCE_MS;
    if (event.target !== cover) return watch(event.clientX, event.clientY, purposeOf(event.target));
    // Whoever is still tapping has not yet seen the change.
    keepCovered();
    swallow(event);
  });

  listen("click", (event) => {
    clickedAt = event.timeStamp;
    clicked = purposeOf(event.target);
    const button = event.target.closest("button");
    // On a fast line the answer to a double click's first half arrives before its second.
    const doubled = bounced && event.detail > 1 && button && button.type === "submit";
    if (doubled || event.target === cover) swallow(event);
  });

  // On a slow line a second tap finds the old page still there, and would make a second room.
  // This listens last, so it leaves alone the forms that a script sends.
  addEventListener("submit", (event) => {
    const { target: form, timeStamp: at } = event;
    if (event.defaultPrevented || !form.matches('[method="post"]:not(#board-form)')) return;
    const asked = clicked + new URLSearchParams(new FormData(form));
    if (sent && sent.asked === asked && at - sent.at < RESEND_MS) event.preventDefault();
    else sent = { asked, at };
  });
  addEventListener("pageshow", () => (sent = null));

  listen("keydown", (event) => {
    stopWatching();
    // A held Enter would press each button that the focus lands on.
    if (event.repeat && event.key === "Enter" && event.target.closest("button")) swallow(event);
  });

  // Whoever scrolls means to bring something else under their finger.
  listen("pointercancel", stopWatching);
  addEventListener("wheel", stopWatching, { passive: true });

  try {
    const earlier = JSON.parse(sessionStorage.getItem(HANDED_ON));
    sessionStorage.removeItem(HANDED_ON);
    if (earlier) watch(earlier.x, earlier.y, earlier.pressed);
    addEventListener("pagehide", () => spot && sessionStorage.setItem(HANDED_ON, JSON.stringify(spot)));
  } catch (blocked) {
    // Without storage the guard still works within each page.
  }
})();
