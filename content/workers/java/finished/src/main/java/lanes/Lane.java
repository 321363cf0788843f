package lanes;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads one topic in a group of its own, until the worker stops. */
record Lane(String name, String topic, Settings settings, Handler handler, AtomicBoolean isStopping)
    implements Callable<Void> {
  /** The most calls that a lane has open, and the most mails that a crash repeats. */
  private static final int ROUND_SIZE = 16;

  private static final Duration POLL_TIMEOUT = Duration.ofMillis(200);
  private static final Logger LOG = LoggerFactory.getLogger(Lane.class);

  @Override
  public Void call() throws InterruptedException, ExecutionException {
    ExecutorService senders = Executors.newFixedThreadPool(ROUND_SIZE);
    try (var consumer =
        new KafkaConsumer<>(config(), new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      consumer.subscribe(List.of(topic));
      while (!isStopping.get()) {
        // A partition moves only inside a poll, and by then the last round is committed.
        ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL_TIMEOUT);
        if (!records.isEmpty()) {
          handleRound(records, senders);
          commit(consumer);
        }
      }
      return null;
    } finally {
      // A worker with a dead lane looks healthy, so the other lanes stop too.
      isStopping.set(true);
      senders.shutdown();
    }
  }

  private Map<String, Object> config() {
    return Map.ofEntries(
        Map.entry("bootstrap.servers", settings.brokers()),
        Map.entry("client.id", settings.workerId() + "-" + name),
        Map.entry("group.id", settings.groupPrefix() + "-" + name),
        Map.entry("auto.offset.reset", "earliest"),
        Map.entry("enable.auto.commit", false),
        Map.entry("max.poll.records", ROUND_SIZE));
  }

  /** Sends each recipient's mails in order, and the recipients side by side. */
  private void handleRound(ConsumerRecords<byte[], byte[]> records, ExecutorService senders)
      throws InterruptedException, ExecutionException {
    Map<String, List<ConsumerRecord<byte[], byte[]>>> byRecipient = new LinkedHashMap<>();
    for (var record : records) {
      byRecipient
          .computeIfAbsent(Arrays.toString(record.key()), key -> new ArrayList<>())
          .add(record);
    }
    for (Future<Void> chain :
        senders.invokeAll(byRecipient.values().stream().map(this::inOrder).toList())) {
      chain.get();
    }
  }

  private Callable<Void> inOrder(List<ConsumerRecord<byte[], byte[]>> records) {
    return () -> {
      for (var record : records) {
        handler.handle(record);
      }
      return null;
    };
  }

  private void commit(Consumer<?, ?> consumer) {
    try {
      consumer.commitSync();
    } catch (CommitFailedException | RebalanceInProgressException lost) {
      LOG.warn("The {} lane could not commit, so its last round will be read again", name, lost);
    }
  }
}
