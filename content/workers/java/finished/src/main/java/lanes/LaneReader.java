package lanes;

import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads one topic, in a group of its own. */
final class LaneReader implements ConsumerRebalanceListener {
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(200);
  private static final Duration COMMIT_EVERY = Duration.ofSeconds(1);
  private static final Duration RESTART_AFTER = Duration.ofSeconds(2);
  private static final Logger LOG = LoggerFactory.getLogger(LaneReader.class);

  private final Lane lane;
  private final Settings settings;
  private final Quota quota;
  private final Senders senders;
  private Consumer<byte[], byte[]> consumer;
  private Map<Integer, Long> committed = Map.of();

  LaneReader(Lane lane, Settings settings, Handler handler, Quota quota) {
    this.lane = lane;
    this.settings = settings;
    this.quota = quota;
    senders =
        new Senders(
            lane.sendsAtOnce(),
            (mail, mustMakeWay) -> {
              Metrics.Outcome outcome = handler.handle(lane, mail, mustMakeWay);
              Metrics.count(lane, outcome);
              return outcome;
            });
    Metrics.register(lane, senders::oldestAgeSeconds);
  }

  /** Goes on until the worker stops. A lane that fails starts again, and the others go on. */
  void run(AtomicBoolean isStopping) {
    while (!isStopping.get()) {
      try (var opened = Clients.consumer(settings, lane.name(), config())) {
        consumer = opened;
        read(isStopping);
      } catch (IOException | InterruptedException | RuntimeException problem) {
        LOG.warn("The {} lane, on {}, will start again", lane.name(), lane.topic(), problem);
        LockSupport.parkNanos(RESTART_AFTER.toNanos());
      }
    }
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> owned) {
    Metrics.own(lane, owned.size());
    if (!lane.isRetry()) {
      quota.own(lane.kind(), owned.size(), consumer.partitionsFor(lane.topic()).size());
    }
  }

  /** Finishes and commits the open calls, so that the partitions' next owner repeats none. */
  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> owned) {
    commit(senders.drain());
    Metrics.own(lane, 0);
  }

  private Map<String, Object> config() {
    return Map.ofEntries(
        Map.entry("group.id", lane.group()),
        Map.entry("max.poll.records", 1),
        // With these two every partition is revoked at once, which the senders rely on.
        Map.entry("group.protocol", "classic"),
        Map.entry(
            "partition.assignment.strategy", "org.apache.kafka.clients.consumer.RangeAssignor"),
        // A killed copy holds its partitions for this long. By default a broker allows no less.
        Map.entry("session.timeout.ms", 6_000),
        Map.entry("heartbeat.interval.ms", 1_000),
        // A rebalance has to wait for the open calls.
        Map.entry("max.poll.interval.ms", (int) Math.max(300_000, 3 * settings.callTimeoutMs())));
  }

  private void read(AtomicBoolean isStopping) throws InterruptedException {
    // The client would wait for a missing topic, and warn about it many times a second.
    if (consumer.partitionsFor(lane.topic()).isEmpty()) {
      throw new KafkaException("The topic does not exist.");
    }
    consumer.subscribe(List.of(lane.topic()), this);
    long committedAtNanos = System.nanoTime();
    try {
      while (!isStopping.get()) {
        if (senders.waitForRoom(POLL_TIMEOUT.toMillis())) {
          consumer.poll(POLL_TIMEOUT).forEach(this::take);
        }
        if (System.nanoTime() - committedAtNanos > COMMIT_EVERY.toNanos()) {
          commit(senders.commitPoints());
          committedAtNanos = System.nanoTime();
        }
      }
    } finally {
      onPartitionsRevoked(List.of());
    }
  }

  private void take(ConsumerRecord<byte[], byte[]> record) {
    Mail mail = Mail.read(lane, record);
    if (lane.isRetry() && mail.kind() != lane.kind()) {
      senders.pass(mail);
    } else {
      senders.add(mail);
    }
  }

  private void commit(Map<Integer, Long> points) {
    if (points.isEmpty() || points.equals(committed)) {
      return;
    }
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    points.forEach(
        (partition, offset) ->
            offsets.put(
                new TopicPartition(lane.topic(), partition), new OffsetAndMetadata(offset)));
    try {
      consumer.commitSync(offsets);
      committed = points;
    } catch (KafkaException problem) {
      LOG.warn("The {} lane could not commit: {}", lane.name(), problem.toString());
    }
  }
}
