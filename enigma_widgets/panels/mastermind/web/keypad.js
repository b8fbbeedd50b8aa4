// Entering a guess: on the keypad, on the keyboard, or by asking a bot.

import { button, field, moveFocus, unseen } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { counted } from "../../shared/wording.js";
import { range, windows } from "./parts.js";

const KEYS = [..."0123456789"];
const MOST_PIPS = 20;

export function keypad(panel) {
  const { draft, rules, status } = panel.view;
  const running = status === "playing";
  const complete = draft.length === rules.length;
  return h("div.ew-controls", { key: "keypad" },
    field("Your guess",
      h("span.ew-readout", {
        role: "group",
        "aria-label": "Your guess. Type digits, then press Enter",
        tabindex: 0,
        "data-focus": "home",
      },
      h("span.ew-unseen", { "aria-live": "polite", "aria-atomic": true }, [...draft].join(" ")),
      windows(draft, rules.length, running))),
    h("div.ew-keys", { role: "group", "aria-label": "Keypad", onkeydown: moveFocus },
      KEYS.map((digit) => key(panel, digit))),
    h("div.ew-buttons.ew-send", null,
      button("Backspace", clicked(panel, erase), { off: !running }),
      button("Enter", clicked(panel, enter), { off: !running, class: complete && "ew-primary" })),
    counter(panel.view));
}

// A key that is off still answers, with the reason why.
function key(panel, digit) {
  const { rules, status, notes } = panel.view;
  return h("button", {
    type: "button",
    class: rules.digits.includes(digit) ? `ew-noted-${notes[digit] ?? "none"}` : "ew-unused",
    "aria-disabled": status !== "playing" || !rules.digits.includes(digit) || null,
    tabindex: digit === rules.digits[0] ? 0 : -1,
    onclick: clicked(panel, () => press(panel, digit)),
  }, digit);
}

// After a mouse click the Enter key should play the guess, and not press that button again.
function clicked(panel, step) {
  return (event) => {
    step(panel);
    if (event.detail > 0) panel.focus("home");
  };
}

export function typeKey(event, panel) {
  if (panel.view.result) return false;
  if (KEYS.includes(event.key)) press(panel, event.key);
  else if (event.key === "Backspace") erase(panel);
  else if (event.key !== "Enter" || event.target.closest("button")) return false;
  else if (panel.view.status === "ready") start(panel);
  else enter(panel);
  panel.focus("home");
  return true;
}

function press(panel, digit) {
  panel.send("press", { digit }, (view) => {
    const { status, rules, draft } = view;
    const fits = rules.digits.includes(digit) && draft.length < rules.length;
    if (status === "playing" && fits) view.draft += digit;
  });
}

function erase(panel) {
  panel.send("erase", {}, (view) => {
    view.draft = view.draft.slice(0, -1);
  });
}

// Shown as running at once, so that digits typed straight after the click are kept.
export function start(panel) {
  panel.send("start", {}, (view) => {
    Object.assign(view, { status: "playing", result: null, log: [], draft: "" });
  });
  panel.focus("home");
}

function enter(panel) {
  panel.send("enter", {}, (view) => {
    if (view.draft.length === view.rules.length) view.draft = "";
  });
}

export function botControls(panel) {
  const { log, rules, thinking } = panel.view;
  const last = log.at(-1)?.guess ?? "";
  const ask = () => panel.send("next_guess", {}, (view) => {
    view.thinking = true;
  });
  return h("div.ew-controls", { key: "bot" },
    field("Bot’s guess", h("span.ew-readout", null, unseen(last), windows(last, rules.length))),
    h("div.ew-buttons.ew-send", null,
      button("Next guess", ask, { off: thinking, class: "ew-primary", "data-focus": "home" }),
      thinking && h("span.ew-hint", null, "Thinking…")),
    counter(panel.view));
}

function counter({ log, limit }) {
  const left = limit - log.length;
  return h("div.ew-counter", null,
    field(`${counted(left, "guess", "guesses")} left`,
      limit <= MOST_PIPS && h("span.ew-pips", { style: `--ew-columns: ${Math.ceil(limit / 2)}` },
        range(limit).map((pip) => h("i", { class: pip < left && "ew-lit" })))));
}
