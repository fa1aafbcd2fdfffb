// The header, and which view the address names.

import { fault } from "./api.js";
import { counted, delta, fill, h, link, percent } from "./dom.js";
import { saveAll } from "./saving.js";
import { load, on, store, unsaved } from "./store.js";
import * as errors from "./views/errors.js";
import * as mine from "./views/mine.js";
import * as patterns from "./views/patterns.js";
import * as rules from "./views/rules.js";
import * as search from "./views/search.js";
import * as sentence from "./views/sentence.js";

const views = { patterns, rules, errors, sentence, search, mine };
const [main, nav, score, saveButton] = ["main", "nav", "#score", "#save"].map((s) => document.querySelector(s));
const tabs = Object.fromEntries(Object.entries(views).map(([name, view]) => [name, h("a", { href: `#${name}` }, view.title)]));

function route() {
  const [asked, query] = location.hash.slice(1).split("?");
  const current = Object.hasOwn(views, asked) ? asked : "patterns";
  for (const [name, view] of Object.entries(views)) {
    view.root.hidden = name !== current;
    tabs[name].ariaCurrent = name === current ? "page" : null;
  }
  views[current].show(Object.fromEntries(new URLSearchParams(query)));
}

on("files", () => {
  const count = unsaved().length;
  fill(saveButton, count ? `Save ${counted(count, "file")}` : "Saved").disabled = !count;
  document.title = `${count ? "• " : ""}${store.project.title} – relrules`;
});

on("preview", () => {
  const { before, after } = store.preview?.score ?? {};
  const { file = "", line = "" } = store.fault?.where ?? {};
  score.href = link("patterns", { file, line });
  if (store.fault) fill(score, h("span.bad", "Error"));
  else fill(score, after && [h("span.quiet", "F1"), h("b", percent(after.f1, 2)), delta(before.f1, after.f1)]);
});

try {
  await load();
  fill(document.getElementById("project"), store.project.title);
  fill(nav, Object.values(tabs));
  fill(main, Object.values(views).map((view) => view.root));
  route();
} catch (refusal) {
  fill(main, h("section.page", fault(refusal)));
}

saveButton.addEventListener("click", saveAll);
addEventListener("hashchange", route);
addEventListener("focus", () => load().catch(() => {})); // another editor may have been at work
addEventListener("beforeunload", (event) => unsaved().length && event.preventDefault());
addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  saveAll();
});
