// Beside the editor: what the unsaved edits do to the score, and what the entry at the caret does.

import { delta, fill, h, link, number, percent } from "../dom.js";
import { caseList, decider, samples } from "../sentences.js";
import { askEdited, letAnswer, store } from "../store.js";

const [MORE, MOST] = [20, 500];
const figure = (name, value, change) => h("div.figure", h("span", name), h("b", value), change);
let chosenTab;

export const moreHits = (id, side) => (start) => askEdited("hits", { id, side, start });

const moreChanges = (kind) => async (start) => {
  const page = (await askEdited("preview", { shown: Math.min(start + MORE, MOST) })).score[kind];
  return { count: Math.min(page.count, MOST), cases: page.cases.slice(start) };
};

export function effect({ score, entry, notes }) {
  return [
    score ? scorePart(score) : h("p.quiet", "Start with ", h("code", "--data FILE"), " to score each edit as you type."),
    notes.map((note) => h("details.note", h("summary", note))),
    entry ? entryPart(entry) : h("p.quiet.part", "Put the caret in a cue or rule to see what it matches."),
    tabs([
      ["Broken", "bad", score?.broken, moreChanges("broken"), "Right as saved, and wrong with your edits"],
      ["Fixed", "good", score?.fixed, moreChanges("fixed"), "Wrong as saved, and right with your edits"],
      ["Wrong", "bad", entry?.wrong, moreHits(entry?.id, "wrong"), "Its hits that have another label"],
      ["Right", "good", entry?.right, moreHits(entry?.id, "right"), "Its hits that have its label"],
    ].filter(([, , page]) => page?.count)),
  ];
}

function whoAnswers() {
  const names = { "": "Whole model", rules: "Cues and rules", fallback: "Fallback" };
  return h("select", { "aria-label": "Who answers", onchange: ({ target }) => letAnswer(target.value || null) },
    Object.entries(names).map(([value, name]) => h("option", { value, selected: value === (store.only ?? "") }, name)));
}

function scorePart({ before, after, relations }) {
  const names = { f1: "Macro-F1", precision: "Precision", recall: "Recall" };
  return h("section.part",
    h("h2", "Score", h("span.quiet", `on ${store.project.data}`), store.project.has_fallback && whoAnswers()),
    h("div.figures", Object.entries(names).map(([key, name]) => figure(name, percent(after[key], 2), delta(before[key], after[key])))),
    h("div.moved", Object.entries(relations).map(([name, f1]) => delta(...f1) && h("span", name, " ", delta(...f1)))));
}

function entryPart({ id, kind, reading, pattern, figures, users, ...entry }) {
  const searchable = store.project.corpus || store.project.data;
  const query = kind === "class" ? `@${id}` : pattern;
  return h("section.part.entry",
    h("h2", id, h("span.tag", kind), searchable && h("a", { href: link("search", { pattern: query }) }, "Search")),
    reading && h("p.reading", { title: reading }, reading),
    samples(entry.samples),
    users?.length > 0 && h("p.facts", h("span", "Used by"), users.map(decider)),
    figures && [
      h("div.figures",
        figure("Hits", number(figures.hits)),
        figure("Precision", figures.precision == null ? "–" : percent(figures.precision)),
        figures.answers && figure("Decides", number(figures.decides))),
      !figures.answers && figures.label && h("p.facts", `It gives no answer. Its hits are mostly ${figures.label}.`),
      figures.rival && h("p.facts", h("span", `Others disagree on ${number(figures.conflicts)} of its hits, most often `, decider(figures.rival))),
    ]);
}

function tabs(kinds) {
  if (!kinds.length) return null;
  const bar = h("div.tabs"), panel = h("div");
  function open(shown) {
    fill(bar, kinds.map(([name, tone, page, , title]) =>
      h("button", { title, "aria-pressed": String(name === shown[0]), onclick: () => open(find((chosenTab = name))) },
        name, h(`span.count.${tone}`, number(page.count)))));
    fill(panel, caseList(shown[2], shown[3]));
  }
  const find = (wanted) => kinds.find(([name]) => name === wanted);
  open(find(chosenTab) ?? kinds[0]);
  return [bar, panel];
}
