package lanes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static lanes.Settings.check;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts mail in the lane for its kind. Use it in the services that ask for mail. */
public final class Mailer implements AutoCloseable {
  private final Settings settings;

  /** Each kind has a producer of its own, so that urgent mail never waits behind a campaign. */
  private final Map<Kind, Producer<byte[], byte[]>> producers = new EnumMap<>(Kind.class);

  public Mailer(Settings settings) throws IOException {
    this.settings = settings;
    for (Kind kind : Kind.values()) {
      producers.put(kind, Clients.producer(settings, kind.toString()));
    }
  }

  /** Returns once the broker has the mail. Give it an id if you may ask for it twice. */
  public void send(Kind kind, ObjectNode mail) throws InterruptedException, ExecutionException {
    sendAll(kind, List.of(mail));
  }

  /** Queues a campaign, which the client sends in batches. If one mail is wrong, it queues none. */
  public void sendAll(Kind kind, List<ObjectNode> mails)
      throws InterruptedException, ExecutionException {
    List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
    for (ObjectNode mail : mails) {
      records.add(recordOf(kind, mail.deepCopy(), "Mail " + (records.size() + 1)));
    }
    Clients.write(producers.get(kind), records);
  }

  @Override
  public void close() {
    producers.values().forEach(Producer::close);
  }

  private ProducerRecord<byte[], byte[]> recordOf(Kind kind, ObjectNode mail, String name) {
    if (!mail.hasNonNull("id")) {
      mail.put("id", UUID.randomUUID().toString());
    }
    check(
        Mail.ID.matcher(Mail.textIn(mail, "id")).matches(),
        name + " needs an id of printable ASCII text, without spaces.");
    byte[] key = keyOf(mail, name);
    byte[] value = mail.put("kind", kind.toString()).toString().getBytes(UTF_8);
    return new ProducerRecord<>(settings.of(kind).topic(), key, value);
  }

  private byte[] keyOf(ObjectNode mail, String name) {
    if (!settings.ordering().equals("per-key")) {
      return settings.ordering().equals("total") ? "all".getBytes(UTF_8) : null;
    }
    JsonNode key = mail.path(settings.keyField());
    check(
        key.isString() || key.isIntegralNumber(),
        name + " needs text or a whole number in \"" + settings.keyField() + "\".");
    return key.asString().getBytes(UTF_8);
  }
}
