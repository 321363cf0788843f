package lanes;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Gauge;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleSupplier;
import org.slf4j.LoggerFactory;

/** Serves what Prometheus needs to know about each lane. */
final class Metrics {
  enum Outcome {
    SENT,
    RETRIED,
    PARKED,
    EXPIRED;

    private String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static final Counter OUTCOMES =
      Counter.builder()
          .name("mail_outcomes_total")
          .help("Mails that a lane has finished with.")
          .labelNames("lane", "outcome")
          .register();
  private static final Gauge PARTITIONS_OWNED =
      Gauge.builder()
          .name("mail_partitions_owned")
          .help("Partitions that this copy reads in a lane.")
          .labelNames("lane")
          .register();
  private static final Map<String, DoubleSupplier> AGE_READERS = new ConcurrentHashMap<>();

  static {
    GaugeWithCallback.builder()
        .name("mail_oldest_unsent_age_seconds")
        .help("Age of the oldest mail that a lane has taken and not finished.")
        .labelNames("lane")
        .callback(gauge -> AGE_READERS.forEach((lane, age) -> gauge.call(age.getAsDouble(), lane)))
        .register();
  }

  private Metrics() {}

  static void register(Lane lane, DoubleSupplier oldestAgeSeconds) {
    // Prometheus misses the first rise of a counter that it has not seen at zero.
    for (Outcome outcome : Outcome.values()) {
      OUTCOMES.initLabelValues(lane.name(), outcome.label());
    }
    own(lane, 0);
    AGE_READERS.put(lane.name(), oldestAgeSeconds);
  }

  static void count(Lane lane, Outcome outcome) {
    OUTCOMES.labelValues(lane.name(), outcome.label()).inc();
  }

  static void own(Lane lane, int partitionCount) {
    PARTITIONS_OWNED.labelValues(lane.name()).set(partitionCount);
  }

  /** Mail goes on without metrics if the port is taken, as by a second copy on this machine. */
  static void serve() {
    try {
      HTTPServer.builder()
          .hostname(Settings.optional("METRICS_HOST").orElse("127.0.0.1"))
          .port(Integer.parseInt(Settings.optional("METRICS_PORT").orElse("9464")))
          .buildAndStart();
    } catch (IOException problem) {
      LoggerFactory.getLogger(Metrics.class).warn("No metrics are served: {}", problem.toString());
    }
  }
}
