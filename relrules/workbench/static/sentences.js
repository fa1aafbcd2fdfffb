// Sentences with their arguments marked, alone and in lists that fetch more.

import { fault } from "./api.js";
import { fill, h, link, number } from "./dom.js";

/** `marks` gives the spans of each class. They count code points, as the server does. */
export function marked(text, marks, base = 0) {
  const letters = [...text];
  const inside = (edge) => Math.min(Math.max(edge - base, 0), letters.length);
  const cuts = [...new Set([0, letters.length, ...Object.values(marks).flat(2).map(inside)])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, place) => {
    const start = cuts[place], words = letters.slice(start, end).join("");
    const kind = Object.keys(marks).find((name) => marks[name].some(([a, b]) => a - base <= start && end <= b - base));
    return kind ? h(`mark.${kind}`, words) : words;
  });
}

export function tagged(text, e1, e2, base = 0) {
  const letters = [...text];
  const tags = [[e1[0], "<e1>"], [e1[1], "</e1>"], [e2[0], "<e2>"], [e2[1], "</e2>"]];
  for (const [edge, tag] of tags.sort((a, b) => a[0] - b[0]).reverse()) letters.splice(edge - base, 0, tag);
  return letters.join("");
}

export const sentenceLink = (text, content, whyNot) =>
  h("a.words", { href: link("sentence", { text, ...(whyNot && { why_not: whyNot }) }) }, content);

export function label(text) {
  const [, name, direction] = text.match(/^(.*?)(\(e[12],e[12]\))?$/s);
  const sides = direction && direction.slice(1, -1).split(",").map((side) => h(`span.t-${side}`, side));
  return h("span.label", name, sides && ["(", sides[0], ",", sides[1], ")"]);
}

export function decider(id) {
  return id === "fallback" || id === "default" ? id : h("a", { href: link("patterns", { id }) }, id);
}

function caseItem(own) {
  const isRight = own.key === own.answer;
  const facts = [
    h("span", "true ", label(own.key)),
    isRight && own.was ? h("span", "was ", label(own.was)) : !isRight && h("span.bad", "answer ", label(own.answer)),
    own.decided_by !== "default" && h("span", "by ", decider(own.decided_by)),
  ];
  const words = marked(own.text, { e1: [own.e1], e2: [own.e2], fired: own.fired });
  return h("li", sentenceLink(own.marked, words), h("div.facts", facts));
}

/** `page` has a count and its first cases. `more(start)` resolves to the next page. */
export function caseList(page, more) {
  const list = h("ul.cases"), foot = h("div.more");
  function add({ count, cases }) {
    list.append(...cases.map(caseItem));
    const left = count - list.children.length;
    const onclick = () => {
      fill(foot);
      more(list.children.length).then(add, (refusal) => fill(foot, fault(refusal)));
    };
    fill(foot, more && left > 0 && h("button.plain", { onclick }, `${number(left)} more`));
  }
  add(page);
  return [list, foot];
}

export function caseSection(title, tone, page, more) {
  return page.count > 0 && h("section", { "aria-label": title },
    h("h3", title, h(`span.count.${tone}`, number(page.count))), caseList(page, more));
}

export function samples(byClass) {
  const rows = Object.entries(byClass).map(([name, words]) => h("li", h("code", name), " ", words.join(", ")));
  return rows.length > 0 && h("ul.samples", rows);
}
