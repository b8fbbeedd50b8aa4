// How the student's own five functions are doing.

import { entry, icon, sheet } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";

const STATES = {
  waiting: ["plain", "not called yet"],
  right: ["yes", "right so far"],
  unwritten: ["warning", "not written yet: using ours"],
  wrong: ["no", "wrong answer: using ours"],
  error: ["no", "error: using ours"],
};

export function studentMachine(panel) {
  const { machine, status } = panel.view;
  const askLetters = (text) => panel.send("ask_letters", { text });
  return sheet("Your machine", { class: "ew-machine" },
    h("ul.ew-functions", null, machine.functions.map(functionState)),
    h("div.ew-faults", { "aria-live": "polite" }, machine.faults.map(fault)),
    h("div.ew-terminal", null,
      h("pre", null, machine.listing),
      status === "playing" && entry("Three letters", "Ask all three", askLetters, {
        placeholder: "a,b,c",
      })));
}

function functionState({ name, state }) {
  const [tone, words] = STATES[state];
  return h("li", { class: `ew-${tone}` },
    icon(tone), h("span", null, h("code", null, name), " ", h("span.ew-hint", null, words)));
}

function fault({ call, lines, advice }) {
  return h("div.ew-fault.ew-no", null,
    h("code", null, call),
    lines.map(([caption, text]) =>
      h("p.ew-fault-line", null, h("span", null, caption, " "), h("samp", null, text))),
    advice && h("p", null, advice));
}
