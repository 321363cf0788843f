package lanes;

import java.net.URI;

/**
 * What the worker is told through its environment.
 *
 * @param callsPerSecond this copy's part of the provider's quota
 */
record Settings(
    String brokers,
    String urgentTopic,
    String bulkTopic,
    String retryTopic,
    String deadLetterTopic,
    String groupPrefix,
    URI providerUrl,
    String workerId,
    double callsPerSecond) {

  static Settings read() {
    return new Settings(
        required("KAFKA_BROKERS"),
        required("URGENT_TOPIC"),
        required("BULK_TOPIC"),
        required("RETRY_TOPIC"),
        required("DEAD_LETTER_TOPIC"),
        required("GROUP_PREFIX"),
        URI.create(required("PROVIDER_URL")),
        required("WORKER_ID"),
        Double.parseDouble(required("QUOTA_PER_SECOND"))
            / Integer.parseInt(required("WORKER_COPIES")));
  }

  private static String required(String name) {
    String value = System.getenv(name);
    if (value == null || value.isBlank()) {
      throw new IllegalStateException(name + " is not set.");
    }
    return value;
  }
}
