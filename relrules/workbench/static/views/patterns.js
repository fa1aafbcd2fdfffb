// The editor, between the list of files and what the edit does.

import { fault } from "../api.js";
import { choose, fill, h, link, toast } from "../dom.js";
import { Editor } from "../editor.js";
import { edit, moveCaret, on, settled, store } from "../store.js";
import { checked, problems } from "./problems.js";
import { effect } from "./effect.js";

export const title = "Patterns";

const NEW_FILE = `patterns:
  - id: NAME-1
    match: 'arg1 "due to" arg2'
`;

const editors = new Map(); // one for each file, so that each keeps its undo and its place
const list = h("div.file-list"), sheets = h("div.sheets"), side = h("aside.effect", { "aria-label": "Effect" });
const picker = h("select", { "aria-label": "File", onchange: () => open(picker.value) });
const note = h("span.quiet");
const newButton = h("button.plain", { onclick: newFile }, "New file");
let current;

export const root = h("section.workspace", list, h("div.desk", h("div.toolbar", picker, note, newButton), sheets, problems), side);

export async function show({ file, line, id }) {
  if (id && !store.preview?.names[id]) await settled();
  if (root.hidden) return;
  const place = store.preview?.names[id] ?? { file, line };
  const first = [...store.files.keys()].find((name) => !name.includes("/builtin/"));
  open(store.files.has(place.file) ? place.file : current ?? first ?? [...store.files.keys()][0]);
  if (place.line) editors.get(current).goTo(Number(place.line));
  history.replaceState(null, "", "#patterns"); // so that the same link works twice
}

function open(name) {
  if (!name) return;
  current = name;
  if (!editors.has(name)) {
    editors.set(name, new Editor(name, {
      onInput: (text) => edit(name, text),
      onCaret: (line) => moveCaret(name, line),
      onFollow: (id) => (location.hash = link("patterns", { id })),
      names: () => Object.entries(store.preview?.names ?? {}).filter(([, own]) => own.kind !== "rule").map(([id]) => id),
    }));
    sheets.append(editors.get(name).root);
  }
  for (const [own, editor] of editors) editor.root.hidden = own !== name;
  drawFiles();
  drawFault();
  moveCaret(name, editors.get(name).line);
}

async function newFile() {
  const input = h("input", { "aria-label": "Name", placeholder: "my-cues", autofocus: true });
  if ((await choose("New pattern file", input, "Create", "Cancel")) !== "Create") return;
  const stem = input.value.trim().replace(/\.ya?ml$/, ""), name = `patterns/${stem}.yaml`;
  if (!/^\w[\w-]{0,80}$/.test(stem)) return toast("A name holds letters, digits, - and _");
  if (!store.files.has(name)) edit(name, NEW_FILE.replace("NAME", stem));
  open(name);
  editors.get(name).goTo(3);
}

function drawFiles() {
  if (current && !store.files.has(current)) return open([...store.files.keys()][0]);
  const folderOf = (file) => file.name.slice(0, file.name.lastIndexOf("/"));
  const folders = [...new Set([...store.files.values()].map(folderOf))].sort();
  fill(list, folders.map((folder) => [
    h("h3", folder),
    [...store.files.values()].filter((file) => folderOf(file) === folder).map((file) => h("button", {
      "aria-current": file.name === current && "true",
      class: file.name === store.fault?.where?.file ? "bad" : null,
      onclick: () => open(file.name),
    }, h("span", file.name.slice(folder.length + 1)), file.text !== file.saved && h("span.dot", { title: "Not saved" }))),
  ]));
  fill(picker, [...store.files.keys()].map((name) => h("option", { selected: name === current }, name)));
  newButton.hidden = !store.project.takes_new_files;
  if (!current) return;
  const file = store.files.get(current), editor = editors.get(current);
  editor.setText(file.text);
  editor.area.readOnly = !file.writable && !store.project.read_only;
  fill(note, !file.writable && (store.project.read_only ? "Shipped: try edits here, or copy it with relrules init" : "Shipped, and read-only"));
}

function drawFault() {
  if (current) checked(current, editors.get(current));
  editors.get(current)?.setFault(store.fault?.where?.file === current && store.fault.where.line ? store.fault : null);
}

on("files", drawFiles);
on("preview", () => {
  drawFiles();
  drawFault();
  fill(side, store.preview && h(store.fault ? "div.stale" : "div", effect(store.preview)), store.fault && fault(store.fault));
});
