// Colours for patterns and for the YAML around them. The server alone judges what is valid.

import { h } from "./dom.js";

const WORD = String.raw`[\p{L}\p{N}_-]`;
const lexer = (kinds) =>
  new RegExp(Object.entries(kinds).map(([kind, source]) => `(?<${kind}>${source})`).join("|"), "gu");

const LEXERS = {
  pattern: lexer({
    string: String.raw`"(?:\\.|[^"\\])*"|(?<==)\/(?:\\.|[^\/\\])+\/`,
    class: `@${WORD}+`,
    slot: String.raw`\$\w+`,
    e1: `(?<!${WORD})(?:e|arg)1(?!${WORD})`,
    e2: `(?<!${WORD})(?:e|arg)2(?!${WORD})`,
    field: String.raw`\w+(?::\w+)?(?=\s*!?=|\()`,
    edge: String.raw`[<>](?![=-])(?:[a-z][\w:]*|\/(?:\\.|[^\/\\])+\/)?`,
    sign: String.raw`\.\.\.|[\[\](){}|&!?*+=,']`,
  }),
  example: lexer({ e1: "<e1>.*?</e1>", e2: "<e2>.*?</e2>" }),
  label: lexer({ label: ".+" }),
  plain: lexer({ sign: String.raw`[\[\]{},]` }),
};
const MODES = {
  match: "pattern", if: "pattern", not: "pattern", classes: "pattern", types: "pattern",
  examples: "example", counterexamples: "example", relation: "label", then: "label", signatures: "label",
};
const LEAD = /^(\s*)((?:- +)*)(?:([\p{L}\p{N}_-]+)(:)(?=\s|$))?/u;
const COMMENT = /'[^']*'|"[^"]*"|(?<=^|\s)#.*/g;

function pieces(text, mode) {
  const found = [];
  let done = 0;
  for (const match of text.matchAll(LEXERS[mode])) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name] !== undefined);
    found.push([text.slice(done, match.index)], [match[0], kind]);
    done = match.index + match[0].length;
  }
  return [...found, [text.slice(done)]];
}

/** For each line of YAML, how its value is coloured, which the nearest telling key decides. */
export function lineModes(lines) {
  const opened = [];
  return lines.map((line) => {
    const [, spaces, dashes, key] = line.match(LEAD);
    const depth = spaces.length + dashes.length;
    if (/^\s*(#|$)/.test(line)) return "plain";
    while (opened.at(-1)?.depth >= depth) opened.pop();
    const mode = (Object.hasOwn(MODES, key) && MODES[key]) || opened.at(-1)?.mode || "plain";
    if (key) opened.push({ depth, mode });
    return mode === "plain" && /\{.*\bmatch:/.test(line) ? "pattern" : mode;
  });
}

function linePieces(line, mode) {
  const [lead, spaces, dashes, key = "", colon = ""] = line.match(LEAD);
  const rest = line.slice(lead.length);
  const cut = [...rest.matchAll(COMMENT)].find((match) => match[0][0] === "#")?.index ?? rest.length;
  const value = key === "id" ? [[rest.slice(0, cut), "name"]] : pieces(rest.slice(0, cut), mode);
  return [[spaces], [dashes, "sign"], [key, "key"], [colon, "sign"], ...value, [rest.slice(cut), "comment"]];
}

/** `wrong` is a range of characters to underline. */
function spans(found, wrong = [0, 0]) {
  let place = 0;
  return found.flatMap(([text, kind]) => {
    const letters = [...text];
    const cuts = [0, ...wrong.map((edge) => Math.max(edge - place, 0)), Infinity];
    place += letters.length;
    return [0, 1, 2].map((part) => {
      const own = letters.slice(cuts[part], cuts[part + 1]).join("");
      const classes = (kind ? `.t-${kind}` : "") + (part === 1 ? ".wrong" : "");
      return own && (classes ? h(`span${classes}`, own) : own);
    });
  });
}

export const colouredLine = (line, mode, wrong) => spans(linePieces(line, mode), wrong);
export const colouredPattern = (text) => h("code.pattern", spans(pieces(text, "pattern")));
