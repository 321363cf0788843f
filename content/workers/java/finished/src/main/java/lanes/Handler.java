package lanes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides what becomes of one record: it is sent, retried or parked. */
final class Handler implements AutoCloseable {
  // The waits between six tries add up to 7.75 s. Allow more tries to outlast longer outages.
  private static final int MAX_TRIES = 6;
  private static final long FIRST_WAIT_MS = 250;

  private static final Logger LOG = LoggerFactory.getLogger(Handler.class);

  private final Settings settings;
  private final Provider provider;
  private final Producer<byte[], byte[]> producer;

  Handler(Settings settings) {
    this.settings = settings;
    provider = new Provider(settings);
    Map<String, Object> config = Map.of("bootstrap.servers", settings.brokers());
    producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** When this returns, the record's offset may be committed. */
  void handle(ConsumerRecord<byte[], byte[]> record)
      throws InterruptedException, ExecutionException {
    Optional<Mail> mail = Mail.parse(record.value());
    if (mail.isEmpty()) {
      park(record, "it is not a mail");
      return;
    }
    long tries = numberInHeader(record, "tries") + 1;
    Thread.sleep(Math.max(0, numberInHeader(record, "dueAtMs") - System.currentTimeMillis()));

    int status = provider.send(mail.get());
    if (status == Provider.SENT) {
      return;
    }
    String outcome = "%s got %d on try %d".formatted(mail.get().id(), status, tries);
    if (status == Provider.NEVER || tries >= MAX_TRIES) {
      park(record, outcome);
      return;
    }
    // The mail waits in the retry topic, so its partition goes on.
    LOG.info("Retrying: {}", outcome);
    long dueAtMs = System.currentTimeMillis() + (FIRST_WAIT_MS << (tries - 1));
    forward(settings.retryTopic(), record, Map.of("tries", tries, "dueAtMs", dueAtMs));
  }

  @Override
  public void close() {
    producer.close();
  }

  private void park(ConsumerRecord<byte[], byte[]> record, String reason)
      throws InterruptedException, ExecutionException {
    LOG.warn("Parking a record: {}", reason);
    forward(settings.deadLetterTopic(), record, Map.of("reason", reason));
  }

  /** Waits for the broker, so that no commit can pass a mail held only in memory. */
  private void forward(String topic, ConsumerRecord<byte[], byte[]> record, Map<String, ?> headers)
      throws InterruptedException, ExecutionException {
    var copy = new ProducerRecord<>(topic, record.key(), record.value());
    headers.forEach((name, value) -> copy.headers().add(name, value.toString().getBytes(UTF_8)));
    producer.send(copy).get();
  }

  /** Returns 0 unless the header holds a whole number. */
  private static long numberInHeader(ConsumerRecord<?, ?> record, String name) {
    Header header = record.headers().lastHeader(name);
    String text = header == null || header.value() == null ? "" : new String(header.value(), UTF_8);
    return text.matches("\\d{1,18}") ? Long.parseLong(text) : 0;
  }
}
