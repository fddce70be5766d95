// Changes an element in place to match new markup, so that focus, ticks and typed text survive.

/** Elements are matched by `id`, or else by their order. One with `data-keep` is left alone. */
export function morph(element, wanted) {
  keepingFocus(() => update(element, wanted));
}

/** As `morph`, for an element's contents only, from HTML text. */
export function morphContents(element, html) {
  const wanted = document.createElement("template");
  wanted.innerHTML = html;
  keepingFocus(() => updateChildren(element, wanted.content));
}

function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (focused?.isConnected && document.activeElement !== focused) focused.focus({ preventScroll: true });
}

function update(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  if (node.hasAttribute("data-keep") && wanted.hasAttribute("data-keep")) return;
  // Whether a fold is open is the reader's choice.
  const ours = (name) => !(name === "open" && node.localName === "details");
  for (const name of node.getAttributeNames().filter(ours)) {
    if (!wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (ours(name) && node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  updateChildren(node, wanted);
}

function updateChildren(parent, wantedParent) {
  const spare = new Map();
  for (const child of parent.childNodes) {
    const key = keyOf(child);
    spare.has(key) ? spare.get(key).push(child) : spare.set(key, [child]);
  }
  const pairs = [...wantedParent.childNodes].map((wanted) => [spare.get(keyOf(wanted))?.shift(), wanted]);
  for (const unused of [...spare.values()].flat()) unused.remove();
  let place = parent.firstChild;
  for (const [existing, wanted] of pairs) {
    if (existing) update(existing, wanted);
    // Text moves round elements and not the reverse: a moved element loses its scroll position.
    while (existing?.nodeType === Node.ELEMENT_NODE && place?.nodeType === Node.TEXT_NODE) {
      const text = place;
      place = place.nextSibling;
      text.remove();
    }
    if (existing === place) place = place.nextSibling;
    else parent.insertBefore(existing ?? wanted, place);
  }
}

function keyOf(node) {
  // Not `node.id`: on a form that can be a field of that name.
  const attribute = (name) => node.getAttribute?.(name) ?? "";
  return `${node.nodeName}#${attribute("id") || attribute("name") + attribute("action")}`;
}
