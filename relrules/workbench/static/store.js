// The project's files, the unsaved edits to them, and the server's latest verdict on those.

import { ask } from "./api.js";

const PAUSE = 80; // milliseconds without a key before the server is asked
const events = new EventTarget();
const announce = (name) => events.dispatchEvent(new Event(name));

export const on = (name, listener) => events.addEventListener(name, listener);
export const store = {
  project: null,
  files: new Map(), // by name: text, saved, version and writable; a new file's `saved` is null
  caret: { file: "", line: 0 },
  only: undefined, // "rules" or "fallback", if that part is to answer alone
  preview: null, // the last one that had no fault
  fault: null,
};

export const unsaved = () => [...store.files.values()].filter((file) => file.text !== file.saved);
export const drafts = () => Object.fromEntries(unsaved().map((file) => [file.name, file.text]));
export const askEdited = (route, body) => ask(route, { drafts: drafts(), only: store.only, ...body });

let saves = 0;
const storageKey = () => `drafts of ${store.project.key}`;

function changed() {
  try {
    sessionStorage.setItem(storageKey(), JSON.stringify(unsaved()));
  } catch {
    // Storage is full. Leaving the page still asks first.
  }
  announce("files");
  refresh();
}

/** Read the disk. An edited file keeps its text and its old version, unless it is `discarded`. */
export async function load(discarded) {
  const isFirst = !store.project, savesBefore = saves;
  store.project = await ask("project");
  if (saves !== savesBefore) return load(discarded); // what was read is already out of date
  if (isFirst) store.only = store.project.only;
  const edited = isFirst ? JSON.parse(sessionStorage.getItem(storageKey()) ?? "[]") : unsaved();
  store.files = new Map(store.project.files.map((file) => [file.name, { ...file, saved: file.text }]));
  for (const file of edited) {
    if (file.name !== discarded && file.text !== store.files.get(file.name)?.text) store.files.set(file.name, file);
  }
  changed();
}

export function edit(name, text) {
  const writable = !store.project.read_only;
  if (!store.files.has(name)) store.files.set(name, { name, saved: null, version: null, writable });
  store.files.get(name).text = text;
  changed();
}

export async function save({ name, text, version }) {
  const answer = await ask("save", { name, text, version });
  saves++;
  Object.assign(store.files.get(name), { saved: text, version: answer.version });
  changed();
}

export function letAnswer(only) {
  store.only = only;
  refresh();
}

export function moveCaret(file, line) {
  if (file === store.caret.file && line === store.caret.line) return;
  store.caret = { file, line };
  refresh();
}

let timer, running = null, isStale = false;

function refresh() {
  isStale = true;
  clearTimeout(timer);
  timer = setTimeout(settled, PAUSE);
}

/** Resolves when the verdict is that of the present text. One question is under way at a time. */
export function settled() {
  running ??= preview().finally(() => (running = null));
  return running;
}

async function preview() {
  while (isStale) {
    isStale = false;
    const answer = await askEdited("preview", store.caret).catch((fault) => ({ fault }));
    if (isStale && answer.fault) continue; // its place may have moved
    store.fault = answer.fault ?? null;
    if (!answer.fault) store.preview = answer;
    announce("preview");
  }
}
