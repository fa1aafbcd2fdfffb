// A transparent textarea over a coloured copy of its text, which keeps the browser's own undo,
// selection and input methods.

import { fill, h } from "./dom.js";
import { colouredLine, lineModes } from "./highlight.js";

const CHOICES_SHOWN = 8;

export class Editor {
  #lines = h("div.lines", { "aria-hidden": "true" });
  #bubble = h("div.bubble", { hidden: true });
  #menu = h("ul.menu", { hidden: true, role: "listbox" });
  #drawn = []; // by line, what it was drawn from
  #fault = null;
  #completion = null;
  #letsTabOut = false;

  /** `host` has onInput(text), onCaret(line), onFollow(name) and names(). */
  constructor(name, host) {
    this.host = host;
    this.area = h("textarea", {
      "aria-label": name, wrap: "off", spellcheck: "false", autocapitalize: "off", autocomplete: "off",
      oninput: () => this.#typed(),
      onkeydown: (event) => this.#pressed(event),
      onkeyup: () => this.#caretMoved(),
      onclick: (event) => this.#clicked(event),
      onblur: () => this.#offer(null),
    });
    this.root = h("div.editor", h("div.sheet", this.#lines, this.area, this.#bubble, this.#menu));
  }

  get #before() {
    return this.area.value.slice(0, this.area.selectionStart);
  }

  get line() {
    return this.#before.split("\n").length;
  }

  setText(text) {
    if (text === this.area.value && this.#drawn.length) return;
    const caret = this.area.selectionStart;
    this.area.value = text;
    this.area.setSelectionRange(caret, caret);
    this.#draw();
  }

  /** Underline a fault's place and write its message below the line. */
  setFault(fault) {
    this.#fault = fault;
    this.#draw();
    this.#bubble.hidden = !fault;
    if (!fault) return;
    const row = this.#row(fault.where.line);
    fill(this.#bubble, h("strong", fault.message), fault.hint && h("span", fault.hint));
    this.#bubble.style.left = `calc(var(--gutter) + ${this.root.scrollLeft}px)`;
    this.#bubble.style.top = `${row.offsetTop + row.offsetHeight}px`;
  }

  /** `severities` gives "error" or "warning" by line number. */
  setFindings(severities) {
    [...this.#lines.children].forEach((row, place) => (row.dataset.severity = severities.get(place + 1) ?? ""));
  }

  goTo(line) {
    const place = this.area.value.split("\n").slice(0, line).join("\n").length;
    this.area.setSelectionRange(place, place);
    this.area.focus({ preventScroll: true });
    this.root.scrollTo(0, this.#row(line).offsetTop - this.root.clientHeight / 4);
    this.#caretMoved();
  }

  #row(line) {
    return this.#lines.children[Math.min(Math.max(line, 1), this.#drawn.length) - 1];
  }

  /** Only the lines between the first and the last that changed are drawn again. */
  #draw() {
    const lines = this.area.value.split("\n"), modes = lineModes(lines), where = this.#fault?.where;
    const wrongIn = (place) => place === where?.line - 1 && [where.column - 1, where.column - 1 + where.length];
    const old = this.#drawn, fresh = lines.map((line, place) => `${modes[place]} ${wrongIn(place)} ${line}`);
    const shared = Math.min(old.length, fresh.length);
    let head = 0, tail = 0;
    while (head < shared && old[head] === fresh[head]) head++;
    while (head + tail < shared && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
    for (const row of [...this.#lines.children].slice(head, old.length - tail)) row.remove();
    const next = this.#lines.children[head] ?? null;
    for (let place = head; place < fresh.length - tail; place++) {
      const wrong = wrongIn(place) || undefined;
      this.#lines.insertBefore(h(wrong ? "div.faulty" : "div", colouredLine(lines[place], modes[place], wrong)), next);
    }
    this.#drawn = fresh;
  }

  #caretMoved() {
    this.#lines.querySelector(".current")?.classList.remove("current");
    this.#row(this.line).classList.add("current");
    this.host.onCaret(this.line);
  }

  #typed() {
    this.setFault(null);
    this.area.scrollTo(0, 0); // it scrolls itself before the sheet has grown
    this.host.onInput(this.area.value);
    this.#caretMoved();
    const typed = this.#before.slice(-100).match(/@([\w-]*)$/)?.[1];
    const names = typed === undefined ? [] : this.host.names().filter((name) => name.includes(typed));
    names.sort((a, b) => a.indexOf(typed) - b.indexOf(typed) || a.localeCompare(b));
    this.#offer(names.length && !names.includes(typed) ? { typed, names: names.slice(0, CHOICES_SHOWN), chosen: 0 } : null);
  }

  #offer(completion) {
    this.#completion = completion;
    this.#menu.hidden = !completion;
    if (!completion) return;
    fill(this.#menu, completion.names.map((name, place) => h("li", {
      role: "option",
      "aria-selected": String(place === completion.chosen),
      onmousedown: (event) => (event.preventDefault(), this.#complete(name)),
    }, `@${name}`)));
    const row = this.#row(this.line), width = this.#menu.offsetWidth;
    const left = `calc(var(--gutter) + ${this.#before.length - this.#before.lastIndexOf("\n") - completion.typed.length - 3}ch)`;
    this.#menu.style.left = `min(${left}, ${this.root.scrollLeft + this.root.clientWidth - width}px)`;
    this.#menu.style.top = `${row.offsetTop + row.offsetHeight}px`;
  }

  #complete(name) {
    this.area.selectionStart -= this.#completion.typed.length;
    this.#insert(name);
  }

  #insert(text) {
    document.execCommand("insertText", false, text); // the one way that can be undone
  }

  #pressed(event) {
    const completion = this.#completion, letsTabOut = this.#letsTabOut;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    this.#letsTabOut = event.key === "Escape" && !completion;
    if (event.isComposing || event.ctrlKey || event.metaKey || this.area.readOnly) return;
    if (completion && step) {
      const chosen = (completion.chosen + step + completion.names.length) % completion.names.length;
      this.#offer({ ...completion, chosen });
    } else if (completion && (event.key === "Enter" || event.key === "Tab")) {
      this.#complete(completion.names[completion.chosen]);
    } else if (event.key === "Enter") {
      const line = this.#before.slice(this.#before.lastIndexOf("\n") + 1);
      const [lead] = line.match(/^ *(?:- (?=\w+:))?/);
      this.#insert(`\n${" ".repeat(lead.length + 2 * /:( [>|]-?)?$/.test(line))}`);
    } else if (event.key === "Tab" && !event.shiftKey && !letsTabOut) {
      this.area.selectionEnd = this.area.selectionStart;
      this.#insert("  ");
    } else {
      if (event.key !== "Shift") this.#offer(null);
      return;
    }
    event.preventDefault();
  }

  #clicked(event) {
    this.#offer(null);
    this.#caretMoved();
    const start = this.#before.slice(-100).match(/@([\w-]*)$/);
    const [end] = this.area.value.slice(this.area.selectionStart).match(/^[\w-]*/);
    if (start && (event.ctrlKey || event.metaKey)) this.host.onFollow(start[1] + end);
  }
}
