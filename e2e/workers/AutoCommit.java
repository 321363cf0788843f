import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Java's auto-commit with a handler that blocks, and a key made of the record's place. */
public class AutoCommit {
  public static void main(String[] args) throws Exception {
    var config = new Properties();
    config.put("bootstrap.servers", System.getenv("KAFKA_BROKERS"));
    config.put("group.id", System.getenv("GROUP_PREFIX"));
    config.put("auto.offset.reset", "earliest");
    var http = HttpClient.newHttpClient();
    var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer());
    consumer.subscribe(List.of(System.getenv("URGENT_TOPIC"), System.getenv("BULK_TOPIC")));
    while (true) {
      for (var record : consumer.poll(Duration.ofMillis(200))) {
        var request =
            HttpRequest.newBuilder(URI.create(System.getenv("PROVIDER_URL")))
                .header(
                    "Idempotency-Key",
                    record.topic() + "/" + record.partition() + "/" + record.offset())
                .POST(HttpRequest.BodyPublishers.ofString(record.value()))
                .build();
        http.send(request, HttpResponse.BodyHandlers.discarding());
      }
    }
  }
}
