// Proposed cues, each to accept or reject. Both verdicts are edits to one pattern file.

import { showing } from "../api.js";
import { copy, empty, fill, h, link } from "../dom.js";
import { colouredPattern } from "../highlight.js";
import { caseSection, marked, sentenceLink, tagged } from "../sentences.js";
import { askEdited, edit, on, store } from "../store.js";

export const title = "Mine";

const FILE = "patterns/reviewed.yaml";
const START = "# Cues accepted in the workbench. It leaves out the rejected ones when it proposes more.\n\npatterns:\n";
const SOURCES = {
  cues: ["More like my cues", () => store.project.corpus || store.project.data],
  labels: ["What goes with my labels", () => store.project.data],
  errors: ["What would fix my errors", () => store.project.data],
};

const source = h("select", { "aria-label": "Source" }), relation = h("select", { "aria-label": "Relation" });
const results = h("div");
let cards = [];

export const root = h("section.page", h("form.row.mining", { onsubmit }, source, relation, h("button.primary", "Propose cues")), results);

export function show() {
  const usable = Object.entries(SOURCES).filter(([, [, isUsable]]) => isUsable());
  if (!usable.length) return fill(root, empty("Nothing to mine", "Start with ", h("code", "--corpus INDEX"), " or ", h("code", "--data FILE"), "."));
  if (!source.children.length) fill(source, usable.map(([value, [name]]) => h("option", { value }, name)));
  if (!results.children.length) fill(results, empty("Let the text propose cues", `Those that you accept go into ${FILE}, as an edit that you can still change before you save it.`));
}

on("preview", () => {
  const names = store.preview?.relations ?? [], chosen = relation.value;
  if (JSON.stringify(names) === relation.dataset.names) return;
  relation.dataset.names = JSON.stringify(names);
  fill(relation, h("option", { value: "" }, "All relations"), names.map((value) => h("option", { value, selected: value === chosen }, value)));
});
on("files", () => cards.forEach((redraw) => redraw()));

const reviewed = () => store.files.get(FILE)?.text ?? "";
const rejection = (proposal) => `  # rejected: ${proposal.key}\n`;

function onsubmit(event) {
  event.preventDefault();
  fill(results);
  showing(results, async () => {
    const rejected = [...reviewed().matchAll(/^ *# rejected: (.*)$/gm)].map((found) => found[1]);
    const { proposals } = await askEdited("mine", { source: source.value, relation: relation.value || null, rejected });
    cards = [];
    return proposals.length ? proposals.map(card) : empty("No cue to propose", "More text, or more cues to start from, may give some.");
  });
}

function card(proposal) {
  const { relation, reading, yaml, conditions, facts, examples = [], fixed, broken } = proposal;
  const verdict = h("div.row.verdict");
  const add = (text) => edit(FILE, `${(reviewed() || START).trimEnd()}\n${text}`);
  const undo = (text) => h("button.plain", { onclick: () => edit(FILE, reviewed().replace(text, "")) }, "Undo");
  const example = ({ text, e1, e2 }) => h("li", sentenceLink(tagged(text, e1, e2), marked(text, { e1: [e1], e2: [e2] })));
  const own = h("article.card.proposal",
    h("div.head", h("div", h("h2", relation), h("div.facts", facts.map((fact) => h("span", fact)))), verdict),
    h("div.body",
      h("div.conditions", colouredPattern(conditions)),
      h("p.reading", { title: reading }, reading),
      h("ul.cases", examples.map(example)),
      fixed && h("div.columns", caseSection("Fixed", "good", fixed), caseSection("Broken", "bad", broken))));

  function redraw() {
    const [firstLine] = yaml.split("\n");
    const isAccepted = reviewed().includes(`${firstLine}\n`), isRejected = reviewed().includes(rejection(proposal));
    own.classList.toggle("decided", isAccepted || isRejected);
    if (!store.project.takes_new_files) fill(verdict, h("button", { onclick: () => copy(yaml) }, "Copy"));
    else if (isRejected) fill(verdict, h("span.bad", "Rejected"), undo(rejection(proposal)));
    else if (isAccepted) fill(verdict, h("span.good", "✓ Accepted"), h("a", { href: link("patterns", { id: proposal.id }) }, "Edit"), reviewed().includes(yaml) && undo(yaml));
    else fill(verdict, h("button", { onclick: () => add(rejection(proposal)) }, "Reject"), h("button.primary", { onclick: () => add(yaml) }, "Accept"));
  }
  cards.push(redraw);
  redraw();
  return own;
}
