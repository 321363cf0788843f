package lanes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import lanes.Metrics.Outcome;
import lanes.Provider.Answer;
import lanes.Provider.Verdict;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides what becomes of one mail: it is sent, retried or parked. */
final class Handler implements AutoCloseable {
  // A mail that is over the quota waits in place this often, and this long, before it makes way.
  private static final int MAX_QUOTA_WAITS = 3;
  private static final long MAX_QUOTA_WAIT_SECONDS = 5;

  private static final Logger LOG = LoggerFactory.getLogger(Handler.class);

  private record Call(Answer answer, long atMs) {}

  private final Settings settings;
  private final Quota quota;
  private final Provider provider;
  private final Producer<byte[], byte[]> producer;

  /** When the latest call that succeeded was begun. */
  private final AtomicLong lastSentAtMs = new AtomicLong();

  Handler(Settings settings, Quota quota) throws IOException {
    this.settings = settings;
    this.quota = quota;
    provider = new Provider(settings);
    producer = Clients.producer(settings, "forwarding");
  }

  /** When this returns, the mail's offset may be committed. */
  Outcome handle(Lane lane, Mail mail, boolean mustMakeWay)
      throws InterruptedException, ExecutionException {
    List<Long> waitsMs = settings.retryWaitsMs();
    if (!mail.isReadable()) {
      return park(mail, Outcome.PARKED, "it is not a JSON object");
    }
    if (!mustMakeWay) {
      TimeUnit.MILLISECONDS.sleep(
          Math.min(mail.dueAtMs() - System.currentTimeMillis(), Collections.max(waitsMs)));
    }
    long ageMs = System.currentTimeMillis() - mail.createdAtMs();
    if (mail.kind() == Kind.URGENT && ageMs > settings.urgentExpiresAfterMs()) {
      return park(mail, Outcome.EXPIRED, "it has expired");
    }
    if (mustMakeWay) {
      return retry(mail, mail.tries(), mail.failingSinceMs(), "a call for its key has hung");
    }

    Call call = call(lane, mail);
    Verdict verdict = call.answer().verdict();
    if (verdict == Verdict.SENT) {
      lastSentAtMs.accumulateAndGet(call.atMs(), Math::max);
      return Outcome.SENT;
    }
    long tries = mail.tries() + 1;
    long sinceMs = mail.failingSinceMs() > 0 ? mail.failingSinceMs() : call.atMs();
    String reason = "try " + tries + " got " + call.answer().detail();
    // While no other mail gets through either, the fault is the provider's, and nothing is parked.
    boolean isOwnFault = verdict == Verdict.LATER && lastSentAtMs.get() >= sinceMs;
    if (verdict == Verdict.NEVER || (tries > waitsMs.size() && isOwnFault)) {
      return park(mail, Outcome.PARKED, reason);
    }
    return retry(mail, tries, sinceMs, reason);
  }

  /** The mail waits in the retry topic, so its partition goes on. */
  private Outcome retry(Mail mail, long tries, long sinceMs, String reason)
      throws InterruptedException, ExecutionException {
    List<Long> waitsMs = settings.retryWaitsMs();
    long waitMs = tries == 0 ? 0 : waitsMs.get((int) Math.min(tries, waitsMs.size()) - 1);
    long dueAtMs = System.currentTimeMillis() + waitMs;
    forward(
        settings.retryTopic(),
        mail,
        Map.of("tries", tries, "dueAtMs", dueAtMs, "failingSinceMs", sinceMs));
    LOG.info("Retrying {} mail {} in {} ms: {}", mail.kind(), mail.id(), waitMs, reason);
    return Outcome.RETRIED;
  }

  @Override
  public void close() {
    producer.close();
  }

  private Call call(Lane lane, Mail mail) throws InterruptedException {
    for (int waits = 0; ; waits++) {
      quota.waitForTurn(lane.kind());
      long atMs = System.currentTimeMillis();
      Answer answer = provider.call(mail);
      if (answer.verdict() != Verdict.OVER_QUOTA || waits == MAX_QUOTA_WAITS) {
        return new Call(answer, atMs);
      }
      TimeUnit.SECONDS.sleep(Math.min(answer.retryAfterSeconds(), MAX_QUOTA_WAIT_SECONDS));
    }
  }

  private Outcome park(Mail mail, Outcome outcome, String reason)
      throws InterruptedException, ExecutionException {
    forward(settings.deadLetterTopic(), mail, Map.of("reason", reason));
    LOG.warn("Parked {} mail {}: {}", mail.kind(), mail.id(), reason);
    return outcome;
  }

  /** Waits for the broker, so that no commit can pass a mail held only in memory. */
  private void forward(String topic, Mail mail, Map<String, ?> ownNotes)
      throws InterruptedException, ExecutionException {
    Map<String, Object> notes = new HashMap<>(ownNotes);
    notes.putAll(Map.of("id", mail.id(), "kind", mail.kind(), "createdAtMs", mail.createdAtMs()));
    var copy = new ProducerRecord<>(topic, mail.record().key(), mail.record().value());
    mail.record().headers().forEach(copy.headers()::add);
    notes.forEach(
        (name, note) -> copy.headers().remove(name).add(name, note.toString().getBytes(UTF_8)));
    producer.send(copy).get();
  }
}
