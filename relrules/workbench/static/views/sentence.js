// One sentence: its tree, each answer with its grounds, and why a cue or rule gave none.

import { ask, showing } from "../api.js";
import { copy, counted, fill, h, link } from "../dom.js";
import { colouredPattern } from "../highlight.js";
import { decider } from "../sentences.js";
import { askEdited, store } from "../store.js";
import { tree } from "../tree.js";

export const title = "Sentence";

const EXAMPLE = "The power cut was caused by a fallen tree.";
const input = h("input", { "aria-label": "Sentence", placeholder: "A sentence, plain or with <e1> and <e2>" });
const whyNot = h("input.why-not", { "aria-label": "Why not", placeholder: "Why not… (a cue or rule)", list: "entries" });
const entries = h("datalist", { id: "entries" }), result = h("div"), word = h("div.card.word-card");

function onsubmit(event) {
  event.preventDefault();
  const asked = { text: input.value, why_not: whyNot.value.trim() };
  if (location.hash === link("sentence", asked)) show(asked);
  else location.hash = link("sentence", asked);
}

export const root = h("section.page.wide", h("form.row", { onsubmit }, input, whyNot, entries, h("button.primary", "Explain")), result);

export function show({ text, why_not = "" }) {
  if (text !== undefined) [input.value, whyNot.value] = [text, why_not];
  input.value ||= EXAMPLE;
  fill(entries, Object.entries(store.preview?.names ?? {}).filter(([, own]) => own.kind !== "class").map(([value]) => h("option", { value })));
  showing(result, async () => explanation(await askEdited("explain", { text: input.value, why_not: whyNot.value.trim() || null })));
}

function explanation({ tokens, decisions, why_not, notes }) {
  const drawing = h("div"), reported = decisions.filter((own) => own.reported), rest = decisions.filter((own) => !own.reported);
  const items = new Map(decisions.map((own) => [own, decisionItem(own, tokens, () => select(own))]));

  function select(decision) {
    for (const [own, item] of items) item.ariaCurrent = own === decision ? "true" : null;
    const within = (token, side) => decision && token.start < decision.result[side].end && decision.result[side].start < token.end;
    const kinds = (place) => [
      within(tokens[place], "e1") && "e1",
      within(tokens[place], "e2") && "e2",
      decision?.reasons.some((reason) => reason.tokens.includes(place)) && !["e1", "e2"].some((side) => within(tokens[place], side)) && "fired",
      why_not.some((miss) => miss.token === place) && "stopped",
    ].filter(Boolean);
    fill(drawing, tree(tokens, { heads: decision?.heads, kinds, onPick: describe }));
  }

  select(reported[0] ?? rest[0]);
  fill(word, h("p.quiet", "Click a word in the tree for its fields and its WordNet classes."));
  return [
    h("div.card", drawing,
      why_not.map(({ id, pair, message }) => h("p.note", h("b", decider(id)), pair && ` on (${pair.join(", ")})`, `: ${message}`)),
      notes.map((note) => h("p.quiet", note))),
    h("div.columns.grounds",
      h("div", reported.map((own) => items.get(own)), !reported.length && h("div.card.quiet", "No relation is reported."),
        rest.length > 0 && h("details.left-out", h("summary", `${counted(rest.length, "candidate pair")} left out`), rest.map((own) => items.get(own)))),
      word),
  ];
}

function decisionItem({ result, legend, reasons, against, overruled }, tokens, onclick) {
  const sides = result.label.endsWith("(e2,e1)") ? ["e2", "e1"] : ["e1", "e2"];
  const [first, second] = sides.map((side) => h(`mark.${side}`, result[side].text));
  const marks = [result.label === "false" && "false", result.negated && "negated", result.hedged && "hedged"];
  const reason = ({ pattern, reading, weight, tokens: matched }) => h("li",
    h("div.reading", { title: reading },
      weight != null && h(weight > 0 ? "span.delta.good" : "span.delta.bad", `${weight > 0 ? "+" : "−"}${Math.abs(weight).toFixed(2)} `), reading),
    h("div", matched.map((place) => [h("mark.fired", tokens[place].form), " "])),
    h("div.facts", colouredPattern(pattern)));
  return h("div.card.decision", { onclick },
    h("h2", h("button.plain", result.relation, "(", first, ", ", second, ")"), marks.filter(Boolean).map((mark) => h("span.tag.bad", mark))),
    h("div.facts",
      h("span", result.decided_by === "default" ? "nothing fired" : ["by ", decider(result.decided_by)]),
      result.confidence != null && h("span", `confidence ${result.confidence.toFixed(2)}`),
      Object.entries(legend).map(([name, words]) => h("span", `${name} = ${words}`))),
    h("ul.cases", [...reasons, ...against].map(reason)),
    overruled.length > 0 && h("div.facts", h("span", "Also matched:"), overruled.map(([id]) => decider(id))));
}

function describe(token) {
  const test = (field, value) => {
    const text = `[${field}=${/^\w[\w.:'-]*$/.test(value) ? value : JSON.stringify(value)}]`;
    return (shown = text) => h("button.plain", { title: `Copy ${text}`, onclick: () => copy(text) }, shown);
  };
  const sense = ({ synset, lexname, synonyms, hypernyms, kinds }) => h("li",
    h("div.name", h("b", synset), synset === token.sense && h("span.tag", "patterns see this one"), h("span.quiet", synonyms.slice(0, 4).join(", "))),
    h("div.chain", [synset, ...hypernyms].map((name, place) => [place > 0 && "›", test("isa", name)(name)]), test("lexname", lexname)()),
    kinds.length > 0 && h("div.facts", `Kinds: ${kinds.join(", ")}`));
  showing(word, async () => {
    const { senses } = await ask("senses", { word: token.lemma }).catch(() => ({ senses: [] }));
    const seen = senses.find((own) => own.synset === token.sense);
    if (token.sense && !seen) senses.unshift(...(await ask("senses", { word: token.sense })).senses);
    const pos = (seen ?? senses[0])?.pos;
    return [
      h("h2", token.form, h("span.quiet", "click a test to copy it")),
      h("div.chain", ["lemma", "pos", "tag", "dep"].map((field) => test(field, token[field])())),
      h("ul.cases", senses.filter((own) => token.sense && own.pos === pos).map(sense)),
    ];
  });
}
