package lanes;

import static lanes.Settings.check;
import static lanes.Settings.optional;
import static lanes.Settings.required;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Connects to Kafka, with TLS and SASL as the environment asks. */
final class Clients {
  private static final Map<String, String> LOGIN_MODULES =
      Map.of(
          "PLAIN", "plain.PlainLoginModule",
          "SCRAM-SHA-256", "scram.ScramLoginModule",
          "SCRAM-SHA-512", "scram.ScramLoginModule");

  private Clients() {}

  /** The default partitioner is murmur2. */
  static Producer<byte[], byte[]> producer(Settings settings, String role) throws IOException {
    Map<String, Object> config = connection(settings, role);
    config.put("max.block.ms", 30_000);
    return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
  }

  static Consumer<byte[], byte[]> consumer(Settings settings, String role, Map<String, ?> own)
      throws IOException {
    Map<String, Object> config = connection(settings, role);
    config.put("auto.offset.reset", "earliest");
    config.put("enable.auto.commit", false);
    config.put("allow.auto.create.topics", false);
    config.putAll(own);
    return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  /** Returns once the broker has every record. */
  static void write(Producer<byte[], byte[]> producer, List<ProducerRecord<byte[], byte[]>> records)
      throws InterruptedException, ExecutionException {
    if (!records.isEmpty()) {
      // Each record for a missing topic would wait out the timeout, so the first goes alone.
      producer.send(records.get(0)).get();
    }
    for (var answer : records.stream().skip(1).map(producer::send).toList()) {
      answer.get();
    }
  }

  private static Map<String, Object> connection(Settings settings, String role) throws IOException {
    Map<String, Object> config = tlsFiles();
    String choice = optional("KAFKA_TLS").orElse("false");
    check(choice.matches("(?i)true|false"), "KAFKA_TLS must be true or false.");
    String protocol = config.isEmpty() && !Boolean.parseBoolean(choice) ? "PLAINTEXT" : "SSL";
    Optional<String> mechanism =
        optional("KAFKA_SASL_MECHANISM").map(name -> name.toUpperCase(Locale.ROOT));
    mechanism.ifPresent(name -> config.putAll(login(name)));
    config.put("security.protocol", mechanism.isPresent() ? "SASL_" + protocol : protocol);
    config.put("bootstrap.servers", required("KAFKA_BROKERS"));
    config.put("client.id", optional("WORKER_ID").orElse(settings.service()) + "-" + role);
    return config;
  }

  private static Map<String, Object> tlsFiles() throws IOException {
    Map<String, Object> config = new HashMap<>();
    if (optional("KAFKA_TLS_CA_FILE").isPresent()) {
      config.put("ssl.truststore.type", "PEM");
      config.put("ssl.truststore.location", required("KAFKA_TLS_CA_FILE"));
    }
    if (optional("KAFKA_TLS_CERT_FILE").isPresent()) {
      config.put("ssl.keystore.type", "PEM");
      config.put("ssl.keystore.certificate.chain", fileIn("KAFKA_TLS_CERT_FILE"));
      config.put("ssl.keystore.key", fileIn("KAFKA_TLS_KEY_FILE"));
    }
    return config;
  }

  private static String fileIn(String variable) throws IOException {
    return Files.readString(Path.of(required(variable)));
  }

  private static Map<String, String> login(String mechanism) {
    check(
        LOGIN_MODULES.containsKey(mechanism),
        "KAFKA_SASL_MECHANISM must be plain, scram-sha-256 or scram-sha-512.");
    String jaas =
        "org.apache.kafka.common.security.%s required username=%s password=%s;"
            .formatted(
                LOGIN_MODULES.get(mechanism),
                quoted(required("KAFKA_SASL_USERNAME")),
                quoted(required("KAFKA_SASL_PASSWORD")));
    return Map.of("sasl.mechanism", mechanism, "sasl.jaas.config", jaas);
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
