package lanes;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * This copy's part of the provider's quota, which follows the partitions that it owns. Urgent mail
 * goes first, up to its share. Bulk mail takes every turn that is left.
 */
final class Quota {
  /** A copy that has not yet been given partitions assumes this share. */
  private static final double FIRST_SHARE = 0.1;

  private final Settings.QuotaPlan plan;
  private final Map<Kind, Double> ownedShares = new ConcurrentHashMap<>();
  private final Pacer urgentTurns = new Pacer();
  private final Pacer allTurns = new Pacer();
  private final Lock bulkLine = new ReentrantLock(true);

  Quota(Settings.QuotaPlan plan) {
    this.plan = plan;
  }

  /** A copy with no partition may still have retries to send, so it counts as owning one. */
  void own(Kind kind, int ownedCount, int partitionCount) {
    ownedShares.put(kind, Math.max(1.0, ownedCount) / Math.max(1, partitionCount));
  }

  void waitForTurn(Kind kind) throws InterruptedException {
    if (plan.perSecond() == null) {
      return;
    }
    double urgent =
        ownedShares.getOrDefault(Kind.URGENT, ownedShares.getOrDefault(Kind.BULK, FIRST_SHARE));
    double bulk = ownedShares.getOrDefault(Kind.BULK, urgent);
    double used = plan.perSecond() * plan.usedShare();
    double urgentPerSecond = used * plan.urgentShare() * urgent;
    double allPerSecond = urgentPerSecond + used * (1 - plan.urgentShare()) * bulk;

    if (kind == Kind.URGENT) {
      long aheadNanos = MILLISECONDS.toNanos(plan.urgentAheadMs());
      NANOSECONDS.sleep(urgentTurns.book(urgentPerSecond) - aheadNanos);
      NANOSECONDS.sleep(allTurns.book(allPerSecond) - aheadNanos);
      return;
    }
    // Bulk mail never books a turn ahead, so urgent mail never finds a queue of it.
    bulkLine.lock();
    try {
      while (allTurns.nanosUntilFree() > 0) {
        NANOSECONDS.sleep(allTurns.nanosUntilFree());
      }
      allTurns.book(allPerSecond);
    } finally {
      bulkLine.unlock();
    }
  }
}
