// Reads the world setting that names the one tab that reports and writes.

import { setting } from "./settings.mjs";

/**
 * The tab that holds the lease, unless its user has left.
 * @returns {{tab: string, user: User} | null}
 */
export function leaseHolder() {
  const lease = setting("lease");
  const user = game.users.get(lease?.user ?? "");
  return lease?.tab && user?.active && user.isGM ? { tab: lease.tab, user } : null;
}
