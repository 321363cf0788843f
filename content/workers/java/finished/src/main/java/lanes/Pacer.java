package lanes;

import java.util.concurrent.TimeUnit;

/** Spaces calls evenly, whichever threads make them. */
final class Pacer {
  private final long gapNanos;
  private long nextAtNanos = System.nanoTime();

  Pacer(double callsPerSecond) {
    gapNanos = Math.round(TimeUnit.SECONDS.toNanos(1) / callsPerSecond);
  }

  void waitForTurn() throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(reserveTurn());
  }

  /** Returns the nanoseconds until the turn. */
  private synchronized long reserveTurn() {
    long nowNanos = System.nanoTime();
    long waitNanos = Math.max(0, nextAtNanos - nowNanos);
    nextAtNanos = nowNanos + waitNanos + gapNanos;
    return waitNanos;
  }
}
