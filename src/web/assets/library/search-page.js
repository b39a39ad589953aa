// Gives the search page what it shares with the library page: dropping files, the progress bar, and
// redrawing when the database changes. An empty library sends the user to the library page.

import { mountActivity } from "./activity.js";
import { status, watchDatabase } from "./status.js";
import { acceptDrops } from "./transfer.js";

/**
 * @param {boolean} isEmpty
 * @param {() => unknown} refresh Is called after each change of the database.
 */
export async function connectToLibrary(isEmpty, refresh) {
  await watchDatabase(refresh);
  // A link to a position still opens, since the board needs no games.
  const needsWelcome = !location.search && (isEmpty || status.progress) && !document.referrer;
  if (needsWelcome && !status.read_only) return location.replace("library.html");
  mountActivity();
  acceptDrops(() => location.assign("library.html"));
}
