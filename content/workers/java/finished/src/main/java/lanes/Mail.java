package lanes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * A record, with what its value and its headers say about it.
 *
 * @param isReadable whether the value is a JSON object
 * @param tries the calls that have failed so far
 */
record Mail(
    ConsumerRecord<byte[], byte[]> record,
    boolean isReadable,
    String id,
    Kind kind,
    long createdAtMs,
    long tries,
    long dueAtMs,
    long failingSinceMs) {

  /** An id goes into an HTTP header and a log line, which take nothing else. */
  static final Pattern ID = Pattern.compile("[!-~]{1,300}");

  private static final Pattern NUMBER = Pattern.compile("\\d{1,15}");
  private static final JsonMapper JSON = new JsonMapper();

  static Mail read(Lane lane, ConsumerRecord<byte[], byte[]> record) {
    Optional<ObjectNode> readable = fieldsIn(record.value());
    ObjectNode fields = readable.orElseGet(JSON::createObjectNode);
    // Mail from a producer that gives no id is known by where it was first stored.
    String id =
        Stream.of(textIn(fields, "id"), header(record, "id"))
            .filter(ID.asMatchPredicate())
            .findFirst()
            .orElse(record.topic() + "/" + record.partition() + "/" + record.offset());
    long createdAtMs = number(record, "createdAtMs", record.timestamp());
    if (lane.isRetry()) {
      return new Mail(
          record,
          readable.isPresent(),
          id,
          Kind.labelled(header(record, "kind")),
          createdAtMs,
          number(record, "tries", 0),
          number(record, "dueAtMs", 0),
          number(record, "failingSinceMs", 0));
    }
    Kind kind = lane.name().equals("shared") ? Kind.labelled(textIn(fields, "kind")) : lane.kind();
    return new Mail(record, readable.isPresent(), id, kind, createdAtMs, 0, 0, 0);
  }

  /** Is empty unless the value is a JSON object. */
  static Optional<ObjectNode> fieldsIn(byte[] value) {
    try {
      return value != null && JSON.readTree(value) instanceof ObjectNode fields
          ? Optional.of(fields)
          : Optional.empty();
    } catch (JacksonException notJson) {
      return Optional.empty();
    }
  }

  static String textIn(ObjectNode fields, String name) {
    return fields.path(name).stringValueOpt().orElse("");
  }

  static String header(ConsumerRecord<?, ?> record, String name) {
    Header header = record.headers().lastHeader(name);
    return header == null || header.value() == null ? "" : new String(header.value(), UTF_8);
  }

  private static long number(ConsumerRecord<?, ?> record, String name, long otherwise) {
    String text = header(record, name);
    return NUMBER.matcher(text).matches() ? Long.parseLong(text) : otherwise;
  }
}
