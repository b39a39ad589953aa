// The secret that the page sends beside its cookie. The server gives it once, after the `#` of the
// address, and only this origin can read where it is then kept.

const given = location.hash.match(/^#key=(\w+)$/)?.[1];
if (given) {
  localStorage.setItem("key", given);
  history.replaceState(history.state, "", location.pathname + location.search);
}

export const pageKey = () => localStorage.getItem("key") ?? "";
