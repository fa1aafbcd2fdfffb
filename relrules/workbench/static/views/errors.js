// The confusion matrix. A cell opens to its sentences.

import { showing } from "../api.js";
import { counted, empty, fill, h, number } from "../dom.js";
import { caseList } from "../sentences.js";
import { askEdited, store } from "../store.js";

export const title = "Errors";

const REVERSED = "Wrong direction";
const matrix = h("div.card.matrix"), sentences = h("div.card.cell-cases");
let chosen = null;

export const root = h("section.page.wide.confusion", matrix, sentences);

export function show() {
  if (!store.project.data) {
    return fill(root, empty("No labelled data", "Start with ", h("code", "relrules serve --data FILE"), " to see what is confused with what."));
  }
  showing(matrix, async () => table(await askEdited("confusion")));
}

function table({ relations, scores, cells, no_relation }) {
  const cellAt = (key, answer) => cells.find((cell) => cell[0] === key && cell[1] === answer);
  const errors = cells.filter(([key, answer]) => key !== answer).sort((a, b) => b[2] - a[2]);
  const columns = [...relations, ...(cells.some((cell) => cell[1] === null) ? [null] : [])];
  const first = (chosen && cellAt(...chosen)) ?? errors[0] ?? cells[0];
  const buttons = [];

  function choose(cell, button) {
    chosen = cell.slice(0, 2);
    for (const other of buttons) other.ariaPressed = String(other === button);
    showing(sentences, () => cases(...chosen));
  }

  function drawCell(key, answer) {
    const cell = cellAt(key, answer);
    if (!cell) return h("td");
    const most = key === answer ? scores.find((row) => row.relation === key).pairs : errors[0][2];
    const button = h(key === answer ? "button.hit" : "button.miss", {
      style: { "--heat": `${Math.round(8 + 42 * Math.sqrt(cell[2] / most))}%` },
      title: `${key} answered as ${answer ?? REVERSED}`,
      onclick: () => (choose(cell, button), sentences.scrollIntoView({ block: "nearest" })),
    }, number(cell[2]));
    buttons.push(button);
    if (cell === first) queueMicrotask(() => choose(cell, button));
    return h("td", button);
  }

  const measures = (row) => ["precision", "recall", "f1"].map((name) => h(`td.${name}`, row?.[name].toFixed(1)));
  return [
    h("h2", "True relation by answer", h("span.quiet", `on ${store.project.data}`)),
    h("div.scroller", h("table",
      h("thead", h("tr", h("td"), columns.map((name) => h("th.turned", { scope: "col" }, h("span", name ?? REVERSED))),
        ["P", "R", "F1"].map((name) => h("th.measure", { scope: "col" }, name)))),
      h("tbody", relations.map((key, place) => h("tr",
        h("th", { scope: "row" }, key), columns.map((answer) => drawCell(key, answer)), measures(key === no_relation ? null : scores[place])))),
      h("tfoot", h("tr", h("th", { scope: "row" }, "Macro average"), h("td", { colspan: columns.length }), measures(scores.at(-1)))))),
  ];
}

async function cases(key, answer) {
  const more = (start) => askEdited("cell", { key, answer, start });
  const page = await more(0);
  const what = answer === null ? "in the wrong direction" : answer === key ? "answered rightly" : `answered as ${answer}`;
  return [h("h2", `${key} ${what}`, h("span.quiet", counted(page.count, "pair"))), caseList(page, more)];
}
