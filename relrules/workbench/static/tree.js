// A dependency tree as arcs above its words.

import { h, svg } from "./dom.js";

const [PAD, LEVEL, TOP, BELOW] = [9, 24, 14, 54];
const ruler = document.createElement("canvas").getContext("2d");

function widthOf(text, size) {
  ruler.font = `600 ${size}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

/** The dependents of the arcs that join the two heads. */
function pathBetween(tokens, heads) {
  const [a, b] = heads.map((token) => {
    const chain = new Set();
    for (let at = token; at !== null && !chain.has(at); at = tokens[at].head) chain.add(at);
    return chain;
  });
  return new Set([...a, ...b].filter((token) => !(a.has(token) && b.has(token))));
}

/** Each arc stands one level above the highest that it spans or crosses. */
function arcsOf(tokens) {
  const arcs = tokens.map(({ head, dep }, child) => ({ head, dep, child, left: Math.min(head, child), right: Math.max(head, child) }))
    .filter((arc) => arc.head !== null && arc.dep !== "punct")
    .sort((a, b) => a.right - a.left - (b.right - b.left));
  arcs.forEach((arc, place) => {
    const below = arcs.slice(0, place).filter((other) => other.left < arc.right && arc.left < other.right);
    arc.level = 1 + Math.max(0, ...below.map((other) => other.level));
  });
  return arcs;
}

/** `kinds(token)` names a token's classes, and `heads` are those of the two arguments. */
export function tree(tokens, { heads, kinds, onPick }) {
  const arcs = arcsOf(tokens), path = heads ? pathBetween(tokens, heads) : new Set();
  const widths = tokens.map((token) => Math.max(widthOf(token.form, 15), widthOf(token.pos, 10), widthOf(token.lemma, 11)) + 2 * PAD);
  const centres = [];
  widths.forEach((width, place) => {
    const room = arcs.filter((arc) => arc.right === place).map((arc) => centres[arc.left] + widthOf(arc.dep, 11) + 34);
    centres.push(Math.max(width / 2 + (place ? centres[place - 1] + widths[place - 1] / 2 + 2 : 2), ...room));
  });
  const floor = TOP + LEVEL * Math.max(0, ...arcs.map((arc) => arc.level));

  const drawnArcs = arcs.map(({ head, child, dep, level }) => {
    const way = Math.sign(child - head), from = centres[head] + 6 * way, to = centres[child], top = floor - LEVEL * level;
    return svg(path.has(child) ? "g.arc.on-path" : "g.arc",
      svg("path", { d: `M${from} ${floor}V${top + 8}q0 -8 ${8 * way} -8H${to - 8 * way}q${8 * way} 0 ${8 * way} 8V${floor - 5}` }),
      svg("path.tip", { d: `M${to} ${floor + 1}l-3.5 -7h7z` }),
      svg("text", { x: (from + to) / 2, y: top - 4 }, dep));
  });
  const words = tokens.map((token, place) => {
    const x = centres[place], onclick = () => onPick(token);
    const onkeydown = (event) => event.key === "Enter" && onclick();
    return svg(["g.token", ...kinds(place)].join("."), { tabindex: 0, role: "button", onclick, onkeydown },
      svg("rect", { x: x - widths[place] / 2 + 2, y: floor + 3, width: widths[place] - 4, height: 24, rx: 5 }),
      svg("text.word", { x, y: floor + 20 }, token.form),
      svg("text.pos", { x, y: floor + 39 }, token.pos),
      token.lemma !== token.form.toLowerCase() && svg("text.lemma", { x, y: floor + 52 }, token.lemma));
  });
  const size = { width: centres.at(-1) + widths.at(-1) / 2 + 2, height: floor + BELOW + 4 };
  const box = h("div.tree", svg("svg", { ...size, role: "group", "aria-label": "Dependency tree" }, drawnArcs, words));
  // In a long sentence the arguments may lie beyond the edge.
  if (heads) requestAnimationFrame(() => (box.scrollLeft = (centres[heads[0]] + centres[heads[1]] - box.clientWidth) / 2));
  return box;
}
