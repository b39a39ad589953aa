// Waits for a pause in typing, so that a search is not run for every key.

const PAUSE_MS = 250;

/**
 * Calls `action` at each pause in the typing. Returns a function that calls it without waiting.
 * @param {HTMLInputElement} input
 * @param {(text: string) => unknown} action
 */
export function afterTyping(input, action) {
  let timer = 0;
  const actNow = () => {
    clearTimeout(timer);
    action(input.value.trim());
  };
  /** @param {Event} event */
  const wait = (event) => {
    clearTimeout(timer);
    // While an input method is composing, the field holds pinyin and not yet the characters.
    if (!(event instanceof InputEvent && event.isComposing)) timer = setTimeout(actNow, PAUSE_MS);
  };
  input.addEventListener("input", wait);
  input.addEventListener("compositionend", wait);
  return actNow;
}
