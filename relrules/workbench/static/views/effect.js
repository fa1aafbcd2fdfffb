// Beside the editor: what the unsaved edits do to the score, and what the entry at the caret does.

import { delta, h, link, number, percent } from "../dom.js";
import { caseSection, decider, samples } from "../sentences.js";
import { askEdited, store } from "../store.js";

const MORE = 20;
const figure = (name, value, change) => h("div.figure", h("span", name), h("b", value), change);

export function effect({ score, entry, notes }) {
  return [
    notes.map((note) => h("p.note", note)),
    score ? scorePart(score) : h("p.quiet", "Start with ", h("code", "--data FILE"), " to score each edit as you type."),
    entry ? entryPart(entry) : h("p.quiet.part", "Put the caret in a cue or rule to see what it matches."),
  ];
}

function scorePart({ before, after, relations, ...changes }) {
  const more = (kind) => async (start) => {
    const page = (await askEdited("preview", { shown: Math.min(start + MORE, 500) })).score[kind];
    return { count: Math.min(page.count, 500), cases: page.cases.slice(start) };
  };
  const names = { f1: "Macro-F1", precision: "Precision", recall: "Recall" };
  return h("section.part",
    h("h2", "Score", h("span.quiet", `on ${store.project.data}`)),
    h("div.figures", Object.entries(names).map(([key, name]) => figure(name, percent(after[key], 2), delta(before[key], after[key])))),
    h("div.moved", Object.entries(relations).map(([name, f1]) => delta(...f1) && h("span", name, " ", delta(...f1)))),
    caseSection("Broken by your edits", "bad", changes.broken, more("broken")),
    caseSection("Fixed by your edits", "good", changes.fixed, more("fixed")));
}

export const moreHits = (id, side) => (start) => askEdited("hits", { id, side, start });

function entryPart({ id, kind, reading, pattern, figures, users, ...entry }) {
  const searchable = store.project.corpus || store.project.data;
  const query = kind === "class" ? `@${id}` : pattern;
  return h("section.part.entry",
    h("h2", id, h("span.tag", kind), searchable && h("a", { href: link("search", { pattern: query }) }, "Search")),
    reading && h("p.reading", reading),
    samples(entry.samples),
    users?.length > 0 && h("p.facts", h("span", "Used by"), users.map(decider)),
    figures && [
      h("div.figures",
        figure("Hits", number(figures.hits)),
        figure("Precision", figures.precision == null ? "–" : percent(figures.precision)),
        figures.answers && figure("Decides", number(figures.decides))),
      !figures.answers && figures.label && h("p.quiet", `It gives no answer. Its hits are mostly ${figures.label}.`),
      figures.rival && h("p.quiet", `Others disagree on ${number(figures.conflicts)} of its hits, most often `, decider(figures.rival), "."),
      caseSection("Wrong", "bad", entry.wrong, moreHits(id, "wrong")),
      caseSection("Right", "good", entry.right, moreHits(id, "right")),
    ]);
}
