package lanes;

import java.util.concurrent.TimeUnit;

/** Hands out evenly spaced turns, to any thread. */
final class Pacer {
  /** Turns that were missed this recently can still be taken, so a late timer wastes no quota. */
  private static final long CATCH_UP_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  private long nextAtNanos = System.nanoTime();

  /** Returns the nanoseconds until the turn. */
  synchronized long book(double perSecond) {
    long nowNanos = System.nanoTime();
    long waitNanos = Math.max(-CATCH_UP_NANOS, nextAtNanos - nowNanos);
    nextAtNanos = nowNanos + waitNanos + Math.round(TimeUnit.SECONDS.toNanos(1) / perSecond);
    return waitNanos;
  }

  synchronized long nanosUntilFree() {
    return nextAtNanos - System.nanoTime();
  }
}
