package lanes;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads mail from Kafka and posts it to the provider. */
public final class Worker {
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final JsonMapper JSON = new JsonMapper();

  private Worker() {}

  /** Returns the provider's status. */
  static int post(JsonNode mail) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(System.getenv("PROVIDER_URL")))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(mail.toString()))
            .build();
    return HTTP.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
  }

  static void handle(ConsumerRecord<String, String> record)
      throws IOException, InterruptedException {
    JsonNode mail = JSON.readTree(record.value());
    int status = post(mail);
    if (status != 200) {
      throw new IOException("The provider answered " + status + " for " + mail.get("id"));
    }
  }

  static void consume(String name, List<String> topics) throws IOException, InterruptedException {
    Properties config = new Properties();
    config.put("bootstrap.servers", System.getenv("KAFKA_BROKERS"));
    config.put("group.id", System.getenv("GROUP_PREFIX") + "-" + name);
    config.put("auto.offset.reset", "earliest");
    try (var consumer =
        new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(topics);
      while (true) {
        for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMillis(500))) {
          handle(record);
        }
      }
    }
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    consume("mail", List.of(System.getenv("URGENT_TOPIC"), System.getenv("BULK_TOPIC")));
  }
}
