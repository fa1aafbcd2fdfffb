// Below the editor: what `relrules check` says of the open file.

import { counted, fill, h, link } from "../dom.js";
import { askEdited, drafts, store } from "../store.js";

const PAUSE = 600; // longer than the preview's, since new examples must be parsed
export const problems = h("div.problems", { "aria-label": "Check" });
let timer, asked;

export function checked(file, editor) {
  const state = JSON.stringify([file, drafts(), [...store.files.values()].map((own) => own.version), !store.fault]);
  if (state === asked) return;
  asked = state;
  clearTimeout(timer);
  if (store.fault) return fill(problems, h("span.quiet", "The examples wait until the error is mended."));
  timer = setTimeout(async () => {
    const report = await askEdited("check", { file }).catch(() => null); // the preview tells of faults
    if (!report || state !== asked) return;
    const { findings, examples } = report;
    editor.setFindings(new Map(findings.map(({ line, severity }) => [line, severity])));
    const item = ({ line, severity, message, hint, explain }) => h(`li.${severity}`,
      h("a", { href: "#patterns", onclick: (event) => (event.preventDefault(), editor.goTo(line)) }, line ? `Line ${line}` : severity),
      h("span", message, hint && h("span.quiet", ` – ${hint}`), explain && [" ", h("a", { href: link("sentence", explain) }, "Explain")]));
    const allWell = examples ? `✓ No problems in this file or its ${counted(examples, "example")}` : "✓ No problems in this file";
    fill(problems, findings.length ? h("ul", findings.map(item)) : h("span.good", allWell));
  }, PAUSE);
}
