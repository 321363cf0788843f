// #region worker
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.serialization.StringDeserializer;

/** One member of a group, on Kafka's own client. The lab says which members to start. */
public record Worker(String name, String topic, Properties settings) {
  private static final String LAB_URL = System.getenv("LAB_URL");
  private static final Duration POLL = Duration.ofMillis(250);
  private static final StringDeserializer TEXT = new StringDeserializer();

  public static void main(String[] args) throws IOException {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, error) -> {
          error.printStackTrace();
          System.exit(1);
        });
    while (true) {
      var settings = new Properties();
      settings.load(new StringReader(post("/next-member", "")));
      var topic = (String) settings.remove("topic");
      var worker = new Worker(settings.getProperty("client.id"), topic, settings);
      boolean isShared = settings.containsKey("share.acknowledgement.mode");
      new Thread(isShared ? worker::readInShareGroup : worker::readInConsumerGroup).start();
    }
  }

  private void readInConsumerGroup() {
    // #region consumer-group
    try (var consumer = new KafkaConsumer<>(settings, TEXT, TEXT)) {
      consumer.subscribe(List.of(topic), new Ownership(this, consumer));
      while (true) {
        // Until it closes, the client commits and takes part in a rebalance only inside poll().
        for (var record : consumer.poll(POLL)) {
          // This lab's provider accepts every mail. A real one needs a plan for retries.
          send(record.value());
        }
      }
    }
    // #endregion
  }

  private void readInShareGroup() {
    try (var consumer = new KafkaShareConsumer<>(settings, TEXT, TEXT)) {
      new Thread(() -> reportFirstFetch(consumer)).start();
      // #region share-group
      consumer.subscribe(List.of(topic));
      while (true) {
        // Each record is locked to this member from here on.
        for (var record : consumer.poll(POLL)) {
          var outcome = send(record.value()) ? AcknowledgeType.ACCEPT : AcknowledgeType.RELEASE;
          // The next poll() carries this to the broker.
          consumer.acknowledge(record, outcome);
        }
      }
      // #endregion
    }
  }

  /** Calls the provider, which issues a receipt if it accepts the mail. */
  private boolean send(String mail) {
    return post("/" + name + "/send", mail) != null;
  }

  /** A share consumer has no listener for its join. The lab writes no mail until it hears this. */
  private void reportFirstFetch(KafkaShareConsumer<String, String> consumer) {
    while (consumer.metrics().entrySet().stream()
        .filter(metric -> metric.getKey().name().equals("fetch-total"))
        .noneMatch(metric -> (double) metric.getValue().metricValue() > 0)) {
      LockSupport.parkNanos(POLL.toNanos());
    }
    post("/" + name + "/assigned", "");
  }

  private record Ownership(Worker worker, KafkaConsumer<String, String> consumer)
      implements ConsumerRebalanceListener {
    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
      report("assigned", partitions);
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
      try {
        // Otherwise the next owner repeats all that was sent during a cooperative rebalance.
        consumer.commitSync();
      } catch (CommitFailedException | RebalanceInProgressException refused) {
        System.err.println(refused.getMessage());
      }
      report("revoked", partitions);
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
      report("revoked", partitions);
    }

    private void report(String change, Collection<TopicPartition> partitions) {
      var numbers = partitions.stream().map(TopicPartition::partition).toList();
      post("/" + worker.name() + "/" + change, numbers.toString());
    }
  }

  /** Returns null if the answer is "try later". */
  private static String post(String path, String body) {
    try {
      var call = (HttpURLConnection) URI.create(LAB_URL + path).toURL().openConnection();
      call.setDoOutput(true);
      call.getOutputStream().write(body.getBytes(UTF_8));
      if (call.getResponseCode() == HttpURLConnection.HTTP_UNAVAILABLE) {
        return null;
      }
      try (InputStream answer = call.getInputStream()) {
        return new String(answer.readAllBytes(), UTF_8);
      }
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
// #endregion
