// The machine's face: the digit keys, the round counter, and the steps that end a game.

import { button, header, radios, toggle } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { DIGITS, SHAPES, shape } from "./shapes.js";

export function machineConsole(panel) {
  const { view } = panel;
  return h("div.ew-console", null,
    header("Bletchley", "The verifier machine",
      toggle(panel, "help", "How to play"),
      view.status === "playing" && button("Give up", () => giveUp(panel)),
      button("New game", () => startAnother(panel, "new_game"), {
        class: view.result && "ew-primary",
        "data-focus": "home",
      })),
    view.result ? outcome(view) : controls(panel));
}

function controls(panel) {
  const { proposal, round } = panel.view;
  const code = proposal.join("");
  return h("div.ew-controls", { key: "controls" },
    readout("Proposal", proposal),
    h("div.ew-pickers", null, SHAPES.map((_, place) => picker(panel, place))),
    h("div.ew-finish", null,
      roundCounter(round),
      button(`Declare ${code}`, () => declare(panel, code), { class: "ew-primary ew-declare" })));
}

function readout(label, digits) {
  return h("div.ew-field", null,
    h("span.ew-label", null, label),
    h("span.ew-readout", { role: "img", "aria-label": `${label} ${digits.join("")}` },
      digits.map((digit, place) => h("span", { class: `ew-shape-${place}` }, digit))));
}

function picker(panel, place) {
  const name = SHAPES[place];
  const keys = DIGITS.map((value) => ({ value, label: value, name: `${name} ${value}` }));
  const choose = (digit) => {
    panel.local.typing = null;
    pick(panel, place, digit);
  };
  return h("div.ew-field", null,
    h("span.ew-label", null, shape(place), name),
    radios(name, keys, panel.view.proposal[place], choose, { class: "ew-keys" }));
}

function pick(panel, place, digit) {
  panel.send("pick", { place, digit }, (view) => {
    view.proposal[place] = digit;
  });
}

/** Typed digits fill Triangle, Square and Circle in turn; any other key starts again. */
export function typeDigit(event, panel) {
  const digit = Number(event.key);
  if (!DIGITS.includes(digit)) {
    if (event.key !== "Shift") panel.local.typing = null;
    return false;
  }
  const place = panel.local.typing ?? 0;
  panel.local.typing = (place + 1) % SHAPES.length;
  pick(panel, place, digit);
  event.currentTarget.querySelectorAll(".ew-keys [aria-checked=true]")[place].focus();
  return true;
}

function roundCounter({ number, left, of }) {
  const pips = Array.from({ length: of }, (_, n) => h("i", { class: n < left && "ew-lit" }));
  return h("div.ew-field", null,
    h("span.ew-label", null, `Round ${number}`),
    h("span.ew-round", null,
      h("span.ew-pips", null, pips),
      h("span.ew-hint", null, `${left} question${left === 1 ? "" : "s"} left`)));
}

function outcome({ status, result }) {
  const verdict = { won: "Cracked", failed: "Not cracked", "given up": "Given up" }[status];
  const figure = (label, value) =>
    h("div.ew-field", null, h("span.ew-label", null, label), h("span.ew-figure", null, value));
  return h("div.ew-controls.ew-outcome", { key: "outcome" },
    result.codes.length === 1 && readout("The code", [...String(result.codes[0])]),
    h("span.ew-stamp", { class: status === "won" && "ew-won" }, verdict),
    figure("Rounds", result.rounds),
    figure("Questions", result.questions));
}

function declare(panel, code) {
  panel.confirm({
    text: `Declare ${code} as the secret code? Right or wrong, this ends the game.`,
    yes: `Yes, declare ${code}`,
    onYes: () => panel.send("declare", { code: Number(code) }),
  });
}

function giveUp(panel) {
  panel.confirm({
    text: "Give up, and see the code?",
    yes: "Yes, give up",
    onYes: () => panel.send("give_up"),
  });
}

/** Sends an action that replaces the game, asking first if that would lose any work. */
export function startAnother(panel, action, args = {}) {
  const { status, log, crossed } = panel.view;
  const onYes = () => panel.send(action, args);
  if (status !== "playing" || log.length + crossed.length === 0) onYes();
  else panel.confirm({ text: "Leave this game unfinished?", yes: "Yes, start a new game", onYes });
}
