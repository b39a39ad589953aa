// What the search page has of the library: its welcome, drops, progress and news of changes.

import { mountActivity } from "./activity.js";
import { status, watchDatabase } from "./status.js";
import { acceptDrops } from "./transfer.js";

/**
 * @param {boolean} isEmpty
 * @param {() => unknown} refresh Is called after each change of the database.
 */
export async function joinLibrary(isEmpty, refresh) {
  await watchDatabase(refresh);
  // A link to a position still opens, since the board needs no games.
  const isWelcome = !location.search && (isEmpty || status.progress) && !document.referrer;
  if (isWelcome && !status.read_only) return location.replace("library.html");
  mountActivity();
  acceptDrops(() => location.assign("library.html"));
}
