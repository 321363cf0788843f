package lanes;

import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

record Mail(String id, boolean isUrgent, byte[] body) {
  private static final JsonMapper JSON = new JsonMapper();

  /** Is empty for a record that is not a mail. */
  static Optional<Mail> parse(byte[] value) {
    if (value == null) {
      return Optional.empty();
    }
    try {
      JsonNode fields = JSON.readTree(value);
      boolean isUrgent = fields.path("kind").stringValueOpt().orElse("").equals("urgent");
      // The id goes into a header, which takes only printable ASCII.
      return fields
          .path("id")
          .stringValueOpt()
          .filter(id -> id.matches("\\p{Print}+"))
          .map(id -> new Mail(id, isUrgent, value));
    } catch (JacksonException notJson) {
      return Optional.empty();
    }
  }
}
