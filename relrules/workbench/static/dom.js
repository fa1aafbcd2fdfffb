// Building the page. Strings only ever become text nodes, so no one's markup is interpreted.

function build(element, classes, parts) {
  if (classes.length) element.classList.add(...classes);
  const hasAttributes = parts[0]?.constructor === Object;
  for (const [name, value] of Object.entries(hasAttributes ? parts.shift() : {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const rule of Object.entries(value)) element.style.setProperty(...rule);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, parts);
}

/** h("a.quiet", {href: "#rules"}, "text", child) */
export function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, parts);
}

export function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, parts);
}

/** Replace the children. Lists are flattened, and false and null are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

export const percent = (share, digits = 1) => (100 * share).toFixed(digits);
export const number = (count) => count.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const link = (view, values) => `#${view}?${new URLSearchParams(values)}`;

export function delta(before, after) {
  const size = percent(Math.abs(after - before), 2);
  if (!Number(size)) return null;
  return after > before ? h("span.delta.good", `+${size}`) : h("span.delta.bad", `−${size}`);
}

export function meter(share) {
  if (share == null) return h("span.quiet", "–");
  const bar = h("span.bar", { style: { "--share": `${percent(share)}%` } });
  return h("span.meter", bar, `${percent(share, 0)}%`);
}

export const empty = (title, ...words) => h("div.empty", h("h2", title), h("p", words));

let toastTimer;
export function toast(message) {
  const box = document.getElementById("toast");
  fill(box, message).classList.add("shown");
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.classList.remove("shown"), 3500);
}

export function copy(text) {
  navigator.clipboard.writeText(text).then(() => toast(`Copied ${text}`), () => toast(text));
}

/** Resolves to the label of the chosen button, or to "" for Escape. The first is the safe one. */
export function choose(title, body, ...labels) {
  const buttons = labels.map((label, place) =>
    h(place ? "button" : "button.primary", { onclick: () => dialog.close(label) }, label));
  const dialog = h("dialog", { "aria-label": title }, h("h2", title), body, h("div.row", buttons));
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    dialog.close(labels[0]);
  });
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    dialog.remove();
    resolve(dialog.returnValue);
  }));
}
