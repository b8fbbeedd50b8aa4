// Turns a function that draws a view into a widget.

import { h, patch } from "./dom.js";
import { connect } from "./link.js";

/**
 * `export default mount({ name, draw, onKey })`.
 * draw(panel) returns a list of h() descriptions. onKey(event, panel) gets the keys pressed
 * outside text boxes, and returns true if it used one. A panel has:
 *   view                        what Python's describe() returned, with `message`
 *   artwork()                   what its draw_artwork() returned, for parts drawn `later`
 *   send(action, args, foresee) calls an @action in Python
 *   local, set(changes)         this view's own state, such as which drawer is open
 *   focus(name)                 moves focus to the element with data-focus="name"
 *   confirm(question)           asks on the tape before a step that cannot be undone
 * When the focused element goes, focus moves to the one with data-focus="home".
 */
export function mount(game) {
  return { render: ({ model, el }) => render(game, model, el) };
}

function render(game, model, el) {
  const link = connect(model, redraw);
  const panel = createPanel(link, el, redraw);

  function redraw(urgent) {
    const hadFocus = el.contains(el.getRootNode().activeElement);
    patch(el, [cabinet(game, panel)], urgent);
    if (hadFocus && !el.contains(el.getRootNode().activeElement)) panel.focus("home");
  }

  redraw();
  return link.close;
}

function createPanel(link, el, redraw) {
  const panel = {
    get view() {
      return link.view();
    },
    artwork: link.artwork,
    stalled: link.stalled,
    local: {},
    send(...request) {
      panel.dismiss();
      link.send(...request);
    },
    set(changes) {
      Object.assign(panel.local, changes);
      redraw();
    },
    focus(name) {
      const target = el.querySelector(`[data-focus="${name}"]`);
      (target ?? el.firstChild).focus({ preventScroll: !target });
    },
    /** question: { text, yes, onYes }. Focus goes to the safe answer, so a double press is harmless. */
    confirm(question) {
      panel.set({ question: { ...question, opener: el.getRootNode().activeElement } });
      panel.focus("safe");
    },
    dismiss() {
      const { question } = panel.local;
      if (!question) return;
      if (el.getRootNode().activeElement?.closest(".ew-question")) question.opener?.focus();
      panel.set({ question: null });
    },
  };
  return panel;
}

function cabinet(game, panel) {
  const properties = {
    class: `ew-${game.name.toLowerCase()} ew-${panel.view.size}`,
    role: "group",
    "aria-label": `${game.name} game`,
    tabindex: -1,
    onkeydown: (event) => handleKey(event, game, panel),
  };
  return h("div.ew", properties, h("div.ew-cabinet", null, game.draw(panel)));
}

// Jupyter would take "x" as "cut this cell", so no key gets out, except the one that saves.
function handleKey(event, game, panel) {
  const command = event.ctrlKey || event.metaKey;
  if (command && event.key === "s") return;
  event.stopPropagation();
  // Jupyter's keys for running a cell come by habit, and must not press the focused button.
  if (event.key === "Enter" && (event.shiftKey || command)) event.preventDefault();
  if (event.key === "Escape") panel.dismiss();
  const typing = event.target.matches("input, textarea, select");
  if (!typing && !command && !event.altKey && game.onKey?.(event, panel)) event.preventDefault();
}
