// Tells when the text in a field is worth searching for.

const PAUSE_MS = 250;

/**
 * Acts at each pause in the typing. Gives the function that acts at once.
 * @param {HTMLInputElement} input
 * @param {(text: string) => unknown} action
 */
export function afterTyping(input, action) {
  let timer = 0;
  const settle = () => {
    clearTimeout(timer);
    action(input.value.trim());
  };
  /** @param {Event} event */
  const wait = (event) => {
    clearTimeout(timer);
    // An input method's letters are not yet the text.
    if (!(event instanceof InputEvent && event.isComposing)) timer = setTimeout(settle, PAUSE_MS);
  };
  input.addEventListener("input", wait);
  input.addEventListener("compositionend", wait);
  return settle;
}
