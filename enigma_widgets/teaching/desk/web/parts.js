// What several steps of the desk share: tables, boxes, and files to and from Python.

import { button, sheet } from "../../../panels/shared/controls.js";
import { h } from "../../../panels/shared/dom.js";

const PIECE = 1_500_000;

export function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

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

/** `more()` gives further arguments for Python, once the file is there. */
export function uploadButton(panel, label, accept, { more = () => ({}), ...properties } = {}) {
  const onchange = async ({ target }) => {
    const [file] = target.files;
    if (file && await upload(panel, file)) await panel.send("use_upload", { name: file.name, ...more() });
    target.value = "";
    panel.set({ sent: null });
  };
  const choose = (event) => event.currentTarget.nextSibling.click();
  const { sent = null } = panel.local;
  return h("span", null,
    button(sent === null ? label : `Uploading: ${sent}%`, choose, { off: sent !== null, ...properties }),
    h("input", { type: "file", accept, hidden: true, onchange }));
}

async function upload(panel, file) {
  for (let offset = 0; offset === 0 || offset < file.size; offset += PIECE) {
    panel.set({ sent: Math.floor((100 * offset) / (file.size || 1)) });
    const piece = await inBase64(file.slice(offset, offset + PIECE));
    if (!await panel.send("upload", { offset, size: file.size, piece })) return false;
  }
  return true;
}

function inBase64(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split(",")[1] ?? "");
    reader.readAsDataURL(blob);
  });
}

export function downloadButton(panel, name, label, properties = {}) {
  const start = async () => {
    if (panel.local.downloading) return;
    panel.local.downloading = true;
    await download(panel, name);
    panel.local.downloading = false;
  };
  return button(label, start, properties);
}

async function download(panel, name) {
  const parts = [];
  let piece = { next: 0 };
  while (piece.next !== null) {
    if (!await panel.send("download", { name, offset: piece.next })) return;
    ({ piece } = panel.view);
    parts.push(Uint8Array.from(atob(piece.data), (letter) => letter.charCodeAt(0)));
  }
  const address = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: address, download: piece.name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
  await panel.send("download", { name, offset: null });
}
