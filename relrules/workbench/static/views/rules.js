// The cues that answer and the rules, by relation, each opening to its evidence.

import { showing } from "../api.js";
import { counted, empty, fill, h, link, meter, number } from "../dom.js";
import { colouredPattern } from "../highlight.js";
import { caseSection, samples } from "../sentences.js";
import { askEdited, store } from "../store.js";
import { moreHits } from "./effect.js";

export const title = "Rules";

const GLIMPSE = 5;
const box = h("div"), list = h("div");
const filter = h("input", { type: "search", placeholder: "Filter by relation, id or word", "aria-label": "Filter", oninput: draw });
const preempting = h("input", { type: "checkbox", onchange: draw });
let rules = [];

export const root = h("section.page", h("div.row", filter, h("label", preempting, "Only those that answer before the fallback")), box);

export function show() {
  showing(box, async () => {
    rules = (await askEdited("rules")).rules;
    preempting.parentNode.hidden = rules.every((rule) => rule.preempts);
    draw();
    return list;
  });
}

function draw() {
  const words = filter.value.toLowerCase().split(/\s+/), groups = new Map();
  for (const rule of rules) {
    const text = [rule.id, rule.relation, rule.reading, ...rule.conditions].join(" ").toLowerCase();
    if (!words.every((word) => text.includes(word)) || (preempting.checked && !rule.preempts)) continue;
    groups.set(rule.relation, [...(groups.get(rule.relation) ?? []), rule]);
  }
  const heading = (relation, own) => h("div.rule-row.heading",
    h("h2", relation, h("span.quiet", counted(own.length, "rule"))),
    h("span", { title: "The precision that training measured" }, "Precision"),
    store.project.data && [h("span", "Hits here"), h("span", "Right here")]);
  fill(list, [...groups].map(([relation, own]) => h("section.card.rules", heading(relation, own), own.map(row))));
  if (!rules.length) fill(list, empty("No rules yet", "Give a cue a relation, or learn rules with relrules train."));
  else if (!groups.size) fill(list, empty("Nothing matches the filter"));
}

function row(rule) {
  const evidence = h("div.columns");
  const ontoggle = ({ target }) => target.open && store.project.data && showing(evidence, () => Promise.all(
    [["Wrong", "bad", "wrong"], ["Right", "good", "right"]].map(async ([name, tone, side]) =>
      caseSection(name, tone, await askEdited("hits", { id: rule.id, side, size: GLIMPSE }), moreHits(rule.id, side)))));
  return h("details", { ontoggle },
    h("summary.rule-row",
      h("div", h("div.name", h("b", rule.id), h("span.tag", rule.kind), !rule.preempts && h("span.quiet", "yields to the fallback")),
        h("div.reading", rule.reading)),
      meter(rule.precision),
      store.project.data && [h("span", number(rule.hits)), meter(rule.hits ? rule.hits_right / rule.hits : null)]),
    h("div.opened",
      h("div.conditions", rule.conditions.map(colouredPattern)),
      samples(rule.samples),
      h("p.facts", h("span", `Tried as number ${rule.order}`), rule.support != null && h("span", `Support in training: ${number(rule.support)}`),
        h("a", { href: link("patterns", { id: rule.id }) }, "Edit")),
      evidence));
}
