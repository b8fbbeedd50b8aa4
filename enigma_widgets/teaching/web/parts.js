// What the desk's steps and the board share: tables, boxes, and a student's code.

import { button, sheet } from "../../widgets/web/controls.js";
import { h } from "../../widgets/web/dom.js";
import { counted } from "../../widgets/web/wording.js";

export function table(name, headings, rows) {
  return h("div.ew-scroll", { tabindex: 0, role: "group", "aria-label": name },
    h("table.ew-list", null,
      h("thead", null, h("tr", null, headings.map((text) => h("th", null, text)))),
      h("tbody", null, rows.map((cells) => h("tr", null, cells.map((cell) => h("td", null, cell)))))));
}

export function labelled(label, control, kind = "") {
  return h("label.ew-labelled", { class: kind }, h("span", null, label), control);
}

export function box(properties) {
  return h("input", { type: "text", autocomplete: "off", ...properties });
}

/** A box's properties, by which its text outlasts any redraw or step, until `forget` is called. */
export function kept(panel, key, saved = "") {
  panel.local.drafts ??= new Map();
  const { drafts } = panel.local;
  const oninput = (event) => {
    drafts.set(key, event.target.value);
    panel.set({});
  };
  return { value: drafts.get(key) ?? saved, oninput };
}

export function forget(panel, ...keys) {
  for (const key of keys) panel.local.drafts?.delete(key);
  panel.set({});
}

/** choices: [[value, label]]. */
export function menu(choices, chosen, onChoose, properties = {}) {
  const onchange = (event) => onChoose(event.target.value);
  return h("select", { key: JSON.stringify([chosen, choices.length]), onchange, ...properties },
    choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
}

export function remarks(lines) {
  return lines.length > 0 && h("ul.ew-remarks", null, lines.map((line) => h("li", null, line)));
}

/** A file that can be read in several ways. */
export function question(panel, asked) {
  const reading = ({ description, count, names, how }, number) => h("div.ew-buttons", null,
    how ? h("b", null, description) : button(description, () => panel.send("choose_reading", { number })),
    h("span", null, `${counted(count, "student")}: ${names}`, how && `. For this, ${how}.`));
  return asked && sheet("Which is meant?", { class: "ew-warning ew-tinted" },
    h("p", null, asked.text), asked.readings.map(reading));
}

/** With is_gap, the mark goes between that line and the one above, where a step is missing. */
export function code({ text, first_line, line, is_gap }) {
  const row = (number, source, isMarked) => h("div", { class: isMarked ? "ew-at-fault" : null },
    h("span.ew-line-number", null, isMarked && "→ ", number), h("span", null, source));
  const rows = text.split("\n").map((source, at) => row(first_line + at, source, !is_gap && first_line + at === line));
  const gap = line - first_line;
  if (is_gap && gap >= 0 && gap <= rows.length) rows.splice(gap, 0, row("", "(a step may be missing here)", true));
  return h("div.ew-code", null, rows);
}

export function withCode(text) {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? h("code", null, part) : part));
}
