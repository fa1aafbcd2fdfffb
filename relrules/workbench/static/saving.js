// Saving, and what to do when it cannot go ahead.

import { fault } from "./api.js";
import { choose, counted, h, toast } from "./dom.js";
import { load, save, settled, store, unsaved } from "./store.js";

let isSaving = false;

export async function saveAll() {
  if (isSaving || !unsaved().length) return;
  isSaving = true;
  try {
    await settled();
    const question = ["Save with an error?", store.fault && fault(store.fault), "Keep editing", "Save anyway"];
    if (store.fault?.where && (await choose(...question)) !== "Save anyway") return;
    let count = 0;
    for (const file of unsaved()) await save(file).then(() => count++, (refusal) => rescue(file, refusal));
    if (count) toast(`Saved ${counted(count, "file")}`);
  } finally {
    isSaving = false;
  }
}

async function rescue(file, refusal) {
  const [keep, download, reload] = ["Keep editing", "Download my version", "Download mine, then load theirs"];
  const choices = [keep, download, ...(refusal.status === 409 ? [reload] : [])];
  const chosen = await choose(`${file.name} was not saved`, fault(refusal), ...choices);
  if (chosen !== download && chosen !== reload) return;
  const href = URL.createObjectURL(new Blob([file.text]));
  h("a", { href, download: file.name.split("/").pop() }).click();
  if (chosen === reload) await load(file.name);
}
