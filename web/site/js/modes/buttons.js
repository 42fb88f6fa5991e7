/** Gives each named button of a section its action, and returns the buttons by name. */
export function wireButtons(section, actions) {
  const buttons = {};
  for (const [name, action] of Object.entries(actions)) {
    const button = (buttons[name] = section.querySelector(`button[name=${name}]`));
    button.addEventListener("click", () => button.ariaDisabled === "true" || action());
  }
  return buttons;
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. */
export function enable(button, isEnabled) {
  button.setAttribute("aria-disabled", !isEnabled);
}
