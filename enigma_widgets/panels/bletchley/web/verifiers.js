// The verifiers: each a manila card of options, with a lamp and a button to ask it.

import { button, icon, lamp, moveFocus, unseen } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { crossable } from "./notes.js";
import { withShapes } from "./shapes.js";

// With more options than this, a card lists their short forms.
const MOST_SPELT_OUT = 4;

export function verifiers(panel) {
  const { cards } = panel.view;
  return h("div.ew-cards", { class: `ew-of-${cards.length}` },
    cards.map((card, index) => verifier(panel, card, index)));
}

function verifier(panel, card, index) {
  const letter = panel.view.letters[index];
  return h("div.ew-card", { role: "group", "aria-label": `Verifier ${letter}` },
    h("span.ew-letter", { "aria-hidden": true }, letter),
    faces(panel, card),
    asking(panel, index));
}

function faces(panel, card) {
  const options = card.faces.flatMap((face) => face.options);
  const left = options.filter(({ id }) => !panel.view.crossed.includes(id));
  const style = { short: options.length > MOST_SPELT_OUT, last: left.length === 1 && left[0] };
  return card.faces.map((face) =>
    h("div.ew-face", null,
      h("p.ew-title", null, withShapes(face.title)),
      h("div.ew-options", { class: style.short && "ew-short", onkeydown: moveFocus },
        face.options.map((option, n) => optionLine(panel, option, n, style)))));
}

function optionLine(panel, option, position, { short, last }) {
  const ringed = !panel.view.result && option === last;
  const properties = {
    class: option.active ? "ew-active" : ringed && "ew-last",
    title: short ? option.label : null,
    tabindex: position === 0 ? 0 : -1,
  };
  return crossable(panel, option.id, properties,
    h("span.ew-box", null, icon(option.active ? "yes" : "no")),
    h("span.ew-words", null, short ? option.short : option.label),
    short && option.short !== option.label && unseen(`: ${option.label}`),
    option.active && unseen(" (the hidden option)"));
}

/** The answer that a verifier gave to the proposal now set, if it was asked. */
function answerOf({ log, proposal }, index) {
  const said = log.flatMap((row) => row.questions
    .filter((question) => question.verifier === index)
    .map(({ answer }) => ({ answer, proposal: row.proposal })));
  return said.find((item) => String(item.proposal) === proposal.join(""));
}

function asking(panel, index) {
  const { view } = panel;
  const said = answerOf(view, index);
  const words = said && `${said.answer ? "Yes" : "No"} to ${said.proposal}`;
  return h("div.ew-asking", null,
    button(`Ask ${view.letters[index]}`, () => panel.send("ask", { verifier: index }), {
      class: "ew-ask",
      off: view.status !== "playing",
      "data-focus": `ask-${index}`,
    }),
    h("span.ew-said", { class: said && (said.answer ? "ew-yes" : "ew-no") }, words),
    lamp(said?.answer));
}

/** A verifier's letter goes to its button. Asking takes Enter, so stray typing spends nothing. */
export function typeLetter(event, panel) {
  const index = panel.view.letters.indexOf(event.key.toUpperCase());
  if (index >= 0) panel.focus(`ask-${index}`);
  return index >= 0;
}
