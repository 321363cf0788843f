package lanes;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import lanes.Metrics.Outcome;
import org.apache.kafka.common.errors.InterruptException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends each key's mails in order and the keys side by side, and knows what may be committed. */
final class Senders {
  interface Job {
    Outcome handle(Mail mail, boolean mustMakeWay) throws InterruptedException, ExecutionException;
  }

  /** So many mails may wait behind their own key before a lane stops taking more. */
  private static final int MAX_QUEUED = 100;

  /**
   * After a failure this slow, the key's queued mails make way too, or they could fill the lane.
   */
  private static final long SLOW_FAILURE_MS = 5_000;

  private static final long AFTER_FAILURE_MS = 1_000;
  private static final Logger LOG = LoggerFactory.getLogger(Senders.class);

  private final int sendsAtOnce;
  private final Job job;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  /** Each queue has one sender, which is at work on its first mail. */
  private final Map<Object, Queue<Mail>> queues = new HashMap<>();

  private final Set<Mail> unfinished = new HashSet<>();
  // Both are by partition.
  private final Map<Integer, Long> nextOffsets = new HashMap<>();
  private final Map<Integer, Long> highestBegun = new HashMap<>();
  private boolean isDraining;

  Senders(int sendsAtOnce, Job job) {
    this.sendsAtOnce = sendsAtOnce;
    this.job = job;
  }

  synchronized double oldestAgeSeconds() {
    long nowMs = System.currentTimeMillis();
    return (nowMs - unfinished.stream().mapToLong(Mail::createdAtMs).reduce(nowMs, Math::min))
        / 1e3;
  }

  /** Waits for one change at most, and tells whether there is room. */
  synchronized boolean waitForRoom(long timeoutMs) throws InterruptedException {
    if (!hasRoom()) {
      wait(timeoutMs);
    }
    return hasRoom();
  }

  /** Lets the commits move past a mail that is another lane's. */
  synchronized void pass(Mail mail) {
    nextOffsets.put(mail.record().partition(), mail.record().offset() + 1);
  }

  synchronized void add(Mail mail) {
    pass(mail);
    unfinished.add(mail);
    // A mail without a key has no order to keep.
    Object key = mail.record().key() == null ? mail : ByteBuffer.wrap(mail.record().key());
    Queue<Mail> queue = queues.computeIfAbsent(key, unused -> new ArrayDeque<>());
    queue.add(mail);
    if (queue.size() == 1) {
      threads.submit(() -> sendInOrder(key));
    }
  }

  /** By partition, the offset of the oldest unfinished mail, so no commit passes an open call. */
  synchronized Map<Integer, Long> commitPoints() {
    Map<Integer, Long> points = new HashMap<>(nextOffsets);
    unfinished.forEach(
        mail -> points.merge(mail.record().partition(), mail.record().offset(), Math::min));
    return points;
  }

  /** Finishes all mail up to the last that was begun, forgets the rest, and returns the points. */
  synchronized Map<Integer, Long> drain() {
    isDraining = true;
    try {
      while (!queues.isEmpty()) {
        wait();
      }
    } catch (InterruptedException interruption) {
      throw new InterruptException(interruption);
    }
    Map<Integer, Long> points = commitPoints();
    unfinished.clear();
    nextOffsets.clear();
    highestBegun.clear();
    isDraining = false;
    return points;
  }

  private boolean hasRoom() {
    return queues.size() < sendsAtOnce && unfinished.size() - queues.size() < MAX_QUEUED;
  }

  private Void sendInOrder(Object key) throws InterruptedException {
    int makingWay = 0;
    for (Mail mail = begin(key); mail != null; ) {
      try {
        long slowAtMs = System.currentTimeMillis() + SLOW_FAILURE_MS;
        Outcome outcome = job.handle(mail, makingWay > 0);
        boolean hasHung = outcome != Outcome.SENT && System.currentTimeMillis() > slowAtMs;
        makingWay = (hasHung ? lengthOf(key) : makingWay) - 1;
        mail = finish(key);
      } catch (ExecutionException | RuntimeException problem) {
        LOG.warn("Mail {} is held, and will be handled again: {}", mail.id(), problem.toString());
        Thread.sleep(AFTER_FAILURE_MS);
        mail = beginAgain(key);
      }
    }
    return null;
  }

  private synchronized int lengthOf(Object key) {
    return queues.get(key).size();
  }

  private synchronized Mail finish(Object key) {
    unfinished.remove(queues.get(key).remove());
    return begin(key);
  }

  private synchronized Mail beginAgain(Object key) {
    if (isDraining) {
      queues.get(key).clear();
    }
    return begin(key);
  }

  /** Returns the queue's first mail, or ends the queue and returns null. */
  private synchronized Mail begin(Object key) {
    notifyAll();
    Mail mail = queues.get(key).peek();
    if (mail != null) {
      int partition = mail.record().partition();
      if (!isDraining || mail.record().offset() <= highestBegun.getOrDefault(partition, -1L)) {
        highestBegun.merge(partition, mail.record().offset(), Math::max);
        return mail;
      }
    }
    queues.remove(key);
    return null;
  }
}
