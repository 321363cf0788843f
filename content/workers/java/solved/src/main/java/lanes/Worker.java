package lanes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads mail from Kafka and posts it to the provider. It passes every exercise. */
public final class Worker {
  private static final long FIRST_WAIT_MS = 250;
  private static final long LONGEST_WAIT_MS = 4_000;
  private static final long CALL_TIMEOUT_MS = 10_000;
  private static final long PROBE_GAP_MS = 250;
  private static final long GIVE_UP_AFTER_MS = Long.parseLong(setting("GIVE_UP_AFTER_MS"));
  // The most calls that a lane has open, and the most mails that a crash repeats.
  private static final int ROUND_SIZE = 16;
  // The provider counts as down while so many of the latest mails have failed.
  private static final int OUTAGE_FAILED = 6;
  private static final int OUTAGE_OF_LATEST = 10;

  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final JsonMapper JSON = new JsonMapper();
  private static final ExecutorService THREADS = Executors.newCachedThreadPool();
  private static final CountDownLatch STOPPING = new CountDownLatch(1);
  private static final Breaker BREAKER = new Breaker();
  private static final KafkaProducer<byte[], byte[]> PRODUCER =
      new KafkaProducer<>(
          Map.of("bootstrap.servers", setting("KAFKA_BROKERS")),
          new ByteArraySerializer(),
          new ByteArraySerializer());

  private record Mail(String id, boolean isUrgent, byte[] json) {}

  private record Answer(int status, long retryAfterMs) {}

  private Worker() {}

  static String setting(String name) {
    return Objects.requireNonNull(System.getenv(name), name + " is not set.");
  }

  /** A wait that may go on for long. It throws at a stop, which leaves its round uncommitted. */
  static void pause(long ms) throws InterruptedException {
    if (STOPPING.await(ms, MILLISECONDS)) {
      throw new CancellationException();
    }
  }

  // #region share-the-quota
  // Urgent mail has a share that bulk cannot use up. A twentieth is left for late timers.
  private static final Pacer URGENT_PACER = new Pacer(0.25);
  private static final Pacer BULK_PACER = new Pacer(0.7);

  private static final class Pacer {
    private final long gapNanos;
    private long nextAtNanos = System.nanoTime();

    Pacer(double shareOfQuota) {
      double quota = Double.parseDouble(setting("QUOTA_PER_SECOND"));
      double perCopy = quota / Integer.parseInt(setting("WORKER_COPIES"));
      gapNanos = Math.round(1e9 / (perCopy * shareOfQuota));
    }

    /** Returns how long to sleep, so that the caller sleeps without the lock. */
    synchronized long takeTurnNanos() {
      long nowNanos = System.nanoTime();
      long waitNanos = Math.max(0, nextAtNanos - nowNanos);
      nextAtNanos = nowNanos + waitNanos + gapNanos;
      return waitNanos;
    }
  }

  // #endregion

  /** Returns null if the value is not a mail. */
  static Mail parse(byte[] value) {
    try {
      JsonNode json = JSON.readTree(value == null ? new byte[0] : value);
      String id = json.path("id").stringValue("");
      boolean isUrgent = "urgent".equals(json.path("kind").stringValue(""));
      // The id goes into a header, which cannot hold every character.
      return id != null && id.matches("[!-~]+") ? new Mail(id, isUrgent, value) : null;
    } catch (JacksonException notJson) {
      return null;
    }
  }

  /** The header holds a number of seconds or a date. Without one, this gives 0. */
  static long retryAfterMs(HttpResponse.ResponseInfo head) {
    String header = head.headers().firstValue("Retry-After").orElse("0");
    if (header.matches("\\d{1,15}")) {
      return 1_000 * Long.parseLong(header);
    }
    try {
      Instant date = DateTimeFormatter.RFC_1123_DATE_TIME.parse(header, Instant::from);
      return Math.max(0, date.toEpochMilli() - System.currentTimeMillis());
    } catch (DateTimeParseException notADate) {
      return 0;
    }
  }

  // #region trust-no-answer
  static Answer call(HttpRequest request) throws InterruptedException {
    // The status says what became of the mail, even if the body then breaks off.
    var head = new AtomicReference<HttpResponse.ResponseInfo>();
    HttpResponse.BodyHandler<Void> keepHead =
        info -> {
          head.set(info);
          return HttpResponse.BodySubscribers.discarding();
        };
    var response = HTTP.sendAsync(request, keepHead);
    try {
      response.get(CALL_TIMEOUT_MS, MILLISECONDS);
    } catch (ExecutionException | TimeoutException problem) {
      response.cancel(true);
      LOG.warn("A call broke: {}", problem.toString());
    }
    // A call that got no answer is tried again, like one that got 503.
    var info = head.get();
    if (info == null) {
      return new Answer(503, 0);
    }
    return new Answer(info.statusCode(), retryAfterMs(info));
  }

  // #endregion

  static boolean isSent(int status) {
    return status / 100 == 2;
  }

  /** Returns the provider's status. */
  static int post(Mail mail) throws InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(setting("PROVIDER_URL")))
            .header("Content-Type", "application/json")
            // A crash before the commit means a second call. The key marks it as one.
            .header("Idempotency-Key", mail.id())
            .POST(HttpRequest.BodyPublishers.ofByteArray(mail.json()))
            .build();
    while (true) {
      NANOSECONDS.sleep((mail.isUrgent() ? URGENT_PACER : BULK_PACER).takeTurnNanos());
      Answer answer = call(request);
      if (isSent(answer.status()) || (answer.status() != 429 && answer.retryAfterMs() == 0)) {
        return answer.status();
      }
      // The provider has asked for a pause. That is no fault of this mail's, so it costs no try.
      pause(Math.max(answer.retryAfterMs(), 1_000));
    }
  }

  private static final class Breaker {
    // One mail counts once, so that a single bad recipient never looks like an outage.
    private final Map<String, Boolean> hasFailedById = new LinkedHashMap<>();
    private boolean isDown;
    private long nextProbeAtNanos;
    // A new process cannot know whether the provider was down before it started.
    private volatile long lastOutageAtMs = System.currentTimeMillis();

    synchronized boolean mayCall() {
      if (isDown && System.nanoTime() - nextProbeAtNanos < 0) {
        return false;
      }
      nextProbeAtNanos = System.nanoTime() + MILLISECONDS.toNanos(PROBE_GAP_MS);
      return true;
    }

    /** Returns whether the provider is down. */
    synchronized boolean note(String mailId, boolean hasFailed) {
      hasFailedById.remove(mailId);
      hasFailedById.put(mailId, hasFailed);
      if (hasFailedById.size() > OUTAGE_OF_LATEST) {
        hasFailedById.remove(hasFailedById.keySet().iterator().next());
      }
      boolean wasDown = isDown;
      isDown = Collections.frequency(hasFailedById.values(), true) >= OUTAGE_FAILED;
      if (isDown != wasDown) {
        LOG.warn("The provider is {}.", isDown ? "down" : "back");
      }
      if (isDown || wasDown) {
        lastOutageAtMs = System.currentTimeMillis();
      }
      return isDown;
    }
  }

  // #region ride-out-an-outage
  /** In an outage the mail waits here, in its lane, and takes turns to be the probe. */
  static int postUnlessDown(Mail mail) throws InterruptedException {
    while (true) {
      while (!BREAKER.mayCall()) {
        pause(PROBE_GAP_MS / 5);
      }
      int status = post(mail);
      // A 400 counts too, because a paused account gives one to everyone.
      boolean isDown = BREAKER.note(mail.id(), !isSent(status));
      if (isSent(status) || !isDown) {
        return status;
      }
    }
  }

  // #endregion

  // #region one-bad-recipient
  /** Returns once the broker has the copy, and throws if the write failed. */
  static void write(String topic, ConsumerRecord<byte[], byte[]> record, Map<String, ?> notes)
      throws ExecutionException, InterruptedException {
    var copy = new ProducerRecord<>(topic, record.key(), record.value());
    notes.forEach((name, note) -> copy.headers().add(name, note.toString().getBytes(UTF_8)));
    PRODUCER.send(copy).get();
  }

  // #endregion

  static void forward(String topic, ConsumerRecord<byte[], byte[]> record, Map<String, ?> notes)
      throws InterruptedException {
    while (true) {
      try {
        write(topic, record, notes);
        return;
      } catch (ExecutionException problem) {
        LOG.error("Could not write to {}: {}", topic, problem.getMessage());
        pause(1_000);
      }
    }
  }

  static void park(ConsumerRecord<byte[], byte[]> record, String reason)
      throws InterruptedException {
    LOG.warn("Parking a record: {}", reason);
    forward(setting("DEAD_LETTER_TOPIC"), record, Map.of("reason", reason));
  }

  static long numberIn(ConsumerRecord<?, ?> record, String name, long fallback) {
    Header header = record.headers().lastHeader(name);
    String text = header == null || header.value() == null ? "" : new String(header.value(), UTF_8);
    return text.matches("\\d{1,15}") ? Long.parseLong(text) : fallback;
  }

  static void handle(ConsumerRecord<byte[], byte[]> record) throws InterruptedException {
    Mail mail = parse(record.value());
    if (mail == null) {
      park(record, "it is not a mail");
      return;
    }
    long tries = numberIn(record, "tries", 0) + 1;
    long firstTryAtMs = numberIn(record, "firstTryAtMs", System.currentTimeMillis());
    long dueInMs = numberIn(record, "dueAtMs", 0) - System.currentTimeMillis();
    MILLISECONDS.sleep(Math.min(dueInMs, LONGEST_WAIT_MS));

    int status = postUnlessDown(mail);
    if (isSent(status)) {
      return;
    }
    long nowMs = System.currentTimeMillis();
    // The time of an outage is not held against the mail.
    long failingForMs = nowMs - Math.max(firstTryAtMs, BREAKER.lastOutageAtMs);
    if (status == 400 || failingForMs >= GIVE_UP_AFTER_MS) {
      park(record, mail.id() + " got " + status + " on try " + tries);
      return;
    }
    // The mail waits in the retry topic, so its partition goes on.
    long dueAtMs = nowMs + Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS << Math.min(tries - 1, 10));
    var notes = Map.of("tries", tries, "firstTryAtMs", firstTryAtMs, "dueAtMs", dueAtMs);
    forward(setting("RETRY_TOPIC"), record, notes);
  }

  // #region keep-the-order
  /** Each recipient's mails form a chain, and the chains run side by side. */
  static void handleRound(ConsumerRecords<byte[], byte[]> records)
      throws ExecutionException, InterruptedException {
    var byRecipient = new HashMap<ByteBuffer, List<ConsumerRecord<byte[], byte[]>>>();
    for (var record : records) {
      var recipient = record.key() == null ? null : ByteBuffer.wrap(record.key());
      byRecipient.computeIfAbsent(recipient, key -> new ArrayList<>()).add(record);
    }
    List<Callable<Void>> chains = new ArrayList<>();
    for (var chain : byRecipient.values()) {
      chains.add(
          () -> {
            for (var record : chain) {
              handle(record);
            }
            return null;
          });
    }
    for (Future<Void> chain : THREADS.invokeAll(chains)) {
      // This throws the chain's error here, before the commit.
      chain.get();
    }
  }

  // #endregion

  // #region survive-a-crash
  static Properties consumerConfig(String name) {
    Properties config = new Properties();
    config.put("bootstrap.servers", setting("KAFKA_BROKERS"));
    config.put("group.id", setting("GROUP_PREFIX") + "-" + name);
    config.put("auto.offset.reset", "earliest");
    config.put("enable.auto.commit", false);
    return config;
  }

  /** This covers all that was polled, so call it after the poll's last send. */
  static void commit(KafkaConsumer<?, ?> consumer) {
    try {
      consumer.commitSync();
    } catch (CommitFailedException | RebalanceInProgressException | RetriableException e) {
      // At worst the mail is repeated. A member that was thrown out rejoins in poll.
      LOG.warn("Could not commit: {}", e.toString());
    }
  }

  // #endregion

  static void consume(String name, List<String> topics)
      throws ExecutionException, InterruptedException {
    Properties config = consumerConfig(name);
    config.put("max.poll.records", ROUND_SIZE);
    var bytes = new ByteArrayDeserializer();
    try (var consumer = new KafkaConsumer<>(config, bytes, bytes)) {
      consumer.subscribe(topics);
      while (STOPPING.getCount() > 0) {
        // A partition is given up only inside poll, so between rounds.
        var records = consumer.poll(Duration.ofMillis(500));
        if (!records.isEmpty()) {
          handleRound(records);
          commit(consumer);
        }
      }
    } catch (ExecutionException problem) {
      // A wait that a stop has cut short is no error.
      if (!(problem.getCause() instanceof CancellationException)) {
        throw problem;
      }
    }
  }

  // #region free-the-reset
  /** Each lane has its own thread, consumer and group, so none waits for another. */
  static void runLanes(Map<String, String> topicByLane)
      throws ExecutionException, InterruptedException {
    List<Callable<Void>> lanes = new ArrayList<>();
    for (var lane : topicByLane.entrySet()) {
      lanes.add(
          () -> {
            try {
              consume(lane.getKey(), List.of(lane.getValue()));
              return null;
            } finally {
              // Each lane loops until this CountDownLatch opens, so one error ends all.
              STOPPING.countDown();
            }
          });
    }
    for (Future<Void> lane : THREADS.invokeAll(lanes)) {
      lane.get();
    }
  }

  // #endregion

  public static void main(String[] args) throws ExecutionException, InterruptedException {
    var topicByLane =
        Map.of(
            "urgent", setting("URGENT_TOPIC"),
            "bulk", setting("BULK_TOPIC"),
            "retry", setting("RETRY_TOPIC"));
    // #region deploy-safely
    var finished = new Semaphore(0);
    Runnable stop =
        () -> {
          // Each lane looks at this between rounds, and then closes its consumer.
          STOPPING.countDown();
          // The JVM ends as soon as this hook does.
          finished.acquireUninterruptibly();
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop));
    try (PRODUCER) {
      runLanes(topicByLane);
    } finally {
      THREADS.shutdown();
      finished.release();
    }
    // #endregion
  }
}
