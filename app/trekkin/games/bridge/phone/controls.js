// The six kinds of control. Each builder returns its element, and a function that shows a state.

import { el } from "/static/dom.js";

const TINTS = { toggle: "green", button: "red", slider: "amber", dial: "cyan", selector: "pink", keypad: "violet" };
const DIAL_SWEEP = 210;
const CODE_LENGTH = 3;

/** On the way down, since a click comes only when the finger lifts. A keyboard's click has no detail. */
function pressable(tag, properties, act, ...children) {
  return el(tag, { ...properties, onpointerdown: act, onclick: (event) => event.detail || act() }, ...children);
}

function stops(control, move, decorate = () => ({})) {
  return Object.keys(control.actions).map((state, index, all) =>
    pressable(
      "button.stop",
      { "data-state": state, "aria-label": control.actions[state], ...decorate(index / (all.length - 1)) },
      () => move(state),
      el("span", {}, state),
    ),
  );
}

function light(buttons, state) {
  for (const button of buttons) button.setAttribute("aria-pressed", button.dataset.state === state);
  return buttons.findIndex((button) => button.dataset.state === state) / (buttons.length - 1);
}

/** A finger anywhere on it, or dragged over it, takes it to the nearest stop. */
function draggable(face, buttons, move) {
  const follow = (event) => {
    const distances = buttons.map((button) => {
      const { x, y, width, height } = button.getBoundingClientRect();
      return Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY);
    });
    move(buttons[distances.indexOf(Math.min(...distances))].dataset.state);
  };
  face.onpointerdown = (event) => {
    face.setPointerCapture(event.pointerId);
    follow(event);
  };
  face.onpointermove = (event) => face.hasPointerCapture(event.pointerId) && follow(event);
  return [face, (state) => face.style.setProperty("--at", light(buttons, state))];
}

const BUILDERS = {
  toggle(control, move) {
    const [off, on] = Object.keys(control.actions);
    const face = pressable(
      "button.face",
      { role: "switch", "aria-label": control.name },
      () => move(control.state === on ? off : on),
      el("span.off", {}, off),
      el("i.slot", {}, el("i.lever")),
      el("span.on", {}, on),
    );
    return [face, (state) => face.setAttribute("aria-checked", state === on)];
  },

  button(control, move) {
    const [verb] = Object.keys(control.actions);
    const release = () => move("up");
    const cap = el("button.cap", { "data-state": verb, "aria-label": control.actions[verb] }, verb);
    cap.onclick = (event) => event.detail || (move(verb), release());
    const face = el("div.face", { onpointerdown: () => move(verb) }, cap);
    face.onpointerup = face.onpointerleave = face.onpointercancel = release;
    if (control.state === verb) release(); // The finger was lifted while the line was down.
    return [face, (state) => cap.setAttribute("aria-pressed", state === verb)];
  },

  slider(control, move) {
    const buttons = stops(control, move);
    return draggable(el("div.face", {}, buttons, el("i.track", {}, el("i.thumb"))), buttons, move);
  },

  dial(control, move) {
    const buttons = stops(control, move, (at) => ({ "--turn": `${(at - 0.5) * DIAL_SWEEP}deg` }));
    const face = el("div.face", { "--sweep": `${DIAL_SWEEP}deg` }, el("i.knob"), buttons);
    return draggable(face, buttons, move);
  },

  selector(control, move) {
    const buttons = stops(control, move);
    return [el("div.face", {}, buttons), (state) => light(buttons, state)];
  },

  // It holds the last three keys, so a slip needs no clearing.
  keypad(control, move) {
    const digits = [...new Set(Object.keys(control.actions).join(""))].sort();
    const code = el("output.figure");
    const keys = digits.map((digit) =>
      pressable("button.key", { "data-key": digit }, () => move((control.state + digit).slice(-CODE_LENGTH)), digit),
    );
    return [el("div.face", {}, code, keys), (state) => (code.value = state.padStart(CODE_LENGTH, "–"))];
  },
};

/** `send` returns whether the server was told. If it was not, the control stays where it is. */
export function build(control, send) {
  let show = () => {};
  const move = (state) => {
    if (state !== control.state && send(control.id, state)) show((control.state = state));
  };
  const [face, shower] = BUILDERS[control.type](control, move);
  (show = shower)(control.state);
  return el(
    `section.card.control.is-${control.type}.${TINTS[control.type]}`,
    { "data-id": control.id },
    el("h2", {}, control.name),
    face,
  );
}
