// Talking to the server, and showing what it refuses.

import { fill, h, link } from "./dom.js";

export class Refusal extends Error {
  constructor({ message, hint, where }, status) {
    super(message);
    Object.assign(this, { hint, where, status });
  }
}

export async function ask(route, body) {
  const posted = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${route}`, body && posted).catch(() => {
    const hint = "start 'relrules serve' again; this tab keeps your edits";
    throw new Refusal({ message: "the server does not answer", hint });
  });
  const answer = await response.json().catch(() => ({ error: { message: response.statusText } }));
  if (answer.error) throw new Refusal(answer.error, response.status);
  return answer;
}

export function fault({ message, hint, where }) {
  const letters = [...(where?.text ?? "")];
  const [start, end] = [where?.column - 1, where?.column - 1 + where?.length];
  const part = (from, to) => letters.slice(Math.max(from, 0), to).join("");
  const place = where?.file.includes("/") && where.line > 0;
  return h("div.fault", { role: "alert" },
    place && h("a", { href: link("patterns", { file: where.file, line: where.line }) }, `${where.file}:${where.line}`),
    h("strong", message),
    letters.length > 0 && where.column > 0 &&
      h("code", part(start - 80, start).trimStart(), h("u", part(start, end) || " "), part(end, end + 80)),
    hint && h("span", hint));
}

/** Fill `box` with what `draw` resolves to, unless a later call has come for the same box. */
export async function showing(box, draw) {
  const turn = (box.turn = {});
  box.setAttribute("aria-busy", "true");
  const content = await draw().catch(fault);
  if (box.turn !== turn) return;
  fill(box, content).removeAttribute("aria-busy");
}
