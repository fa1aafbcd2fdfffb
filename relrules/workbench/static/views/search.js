// One pattern over the corpus: its matches, or what fills its slots.

import { ask, showing } from "../api.js";
import { counted, empty, fill, h, link, number } from "../dom.js";
import { colouredPattern } from "../highlight.js";
import { marked, sentenceLink, tagged } from "../sentences.js";
import { store, unsaved } from "../store.js";

export const title = "Search";

const [FIRST, MOST] = [50, 5000];
const EXAMPLES = [
  ['"due to" []', "words in order"],
  ["e1 <nsubj cause >dobj e2", "two nouns and the path between them"],
  ["e1 <nsubj [lemma=$verb] >dobj e2", "what fills a slot, counted"],
  ["The <e1>flood</e1> resulted from <e2>rain</e2>.", "pairs joined as in this example"],
];
const input = h("input.code", { "aria-label": "Pattern", placeholder: "A pattern, or a sentence with <e1> and <e2>", spellcheck: "false" });
const results = h("div");

function onsubmit(event) {
  event.preventDefault();
  const target = link("search", { pattern: input.value });
  if (location.hash === target) run(input.value, FIRST);
  else location.hash = target;
}

export const root = h("section.page", h("form.row", { onsubmit }, input, h("button.primary", "Search")), results);

export function show({ pattern }) {
  if (!store.project.corpus && !store.project.data) {
    return fill(root, empty("No text to search", "Start with ", h("code", "relrules serve --corpus INDEX"), "."));
  }
  input.focus();
  if (pattern) return run((input.value = pattern), FIRST);
  if (results.children.length) return;
  fill(results, h("div.card", h("h2", "Try"), h("ul.cases", EXAMPLES.map(([text, meaning]) =>
    h("li", h("a.words", { href: link("search", { pattern: text }) }, text.includes("<e1>") ? h("code.pattern", text) : colouredPattern(text)), h("div.facts", meaning))))));
}

function run(asked, limit) {
  showing(results, async () => {
    const { pattern, count, slots, rows, hits, more } = await ask("search", { pattern: asked, limit });
    const hasMore = limit < MOST && (slots ? rows.length < count : more);
    return h("div.card",
      h("h2", counted(count, slots ? "filling" : "sentence"), h("span.quiet", store.project.corpus ? "in the corpus" : "in the labelled data")),
      pattern !== asked && h("p", colouredPattern(pattern)),
      pattern.includes("@") && unsaved().length > 0 && h("p.note", "Classes mean here what the saved files say."),
      slots ? fillers(slots, rows) : h("ul.cases", hits.map(hit)),
      hasMore && h("div.more", h("button.plain", { onclick: () => run(asked, Math.min(4 * limit, MOST)) }, "More")));
  });
}

function hit({ id, sentence, sentence_start: base, match, e1, e2, evidence }) {
  const span = ({ start, end }) => [start, end];
  const marks = e1 ? { e1: [span(e1)], e2: [span(e2)], fired: evidence } : { match: [span(match)] };
  const text = e1 && e1.end <= e2.start ? tagged(sentence, span(e1), span(e2), base) : sentence;
  return h("li", sentenceLink(text.replace(/\s+/g, " "), marked(sentence, marks, base)), h("div.facts", id));
}

function fillers(slots, rows) {
  return rows.length > 0 && h("table.fillers",
    h("thead", h("tr", slots.map((slot) => h("th", `$${slot}`)), h("th", "Count"), h("td"))),
    h("tbody", rows.map(([count, ...words]) => h("tr", words.map((word) => h("td", word)), h("td", number(count)),
      h("td", h("span.bar", { style: { "--share": `${(100 * count) / rows[0][0]}%` } }))))));
}
