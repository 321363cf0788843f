package lanes;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** Puts each parked mail back in its lane, once. */
final class Replay {
  private static final Duration POLL_TIMEOUT = Duration.ofSeconds(1);

  private Replay() {}

  /** Returns how many mails there were. */
  static long run(Settings settings) throws IOException, InterruptedException, ExecutionException {
    String topic = settings.deadLetterTopic();
    Map<String, String> group = Map.of("group.id", settings.bulk().group() + ".replay");
    long count = 0;
    try (var consumer = Clients.consumer(settings, "replay", group);
        var producer = Clients.producer(settings, "replay")) {
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic).stream()
              .map(info -> new TopicPartition(topic, info.partition()))
              .toList();
      Settings.check(!partitions.isEmpty(), topic + " does not exist.");
      // Mail that is parked again meanwhile lies past these ends, or the replay might never finish.
      for (var range : consumer.endOffsets(partitions).entrySet()) {
        TopicPartition partition = range.getKey();
        long end = range.getValue();
        consumer.assign(List.of(partition));
        while (consumer.position(partition) < end) {
          List<ProducerRecord<byte[], byte[]>> copies = new ArrayList<>();
          for (var parked : consumer.poll(POLL_TIMEOUT)) {
            if (parked.offset() < end) {
              copies.add(backInLane(settings, parked));
            }
          }
          Clients.write(producer, copies);
          long done = Math.min(end, consumer.position(partition));
          consumer.commitSync(Map.of(partition, new OffsetAndMetadata(done)));
          count += copies.size();
        }
      }
    }
    return count;
  }

  private static ProducerRecord<byte[], byte[]> backInLane(
      Settings settings, ConsumerRecord<byte[], byte[]> parked) {
    String topic = settings.of(Kind.labelled(Mail.header(parked, "kind"))).topic();
    return new ProducerRecord<>(topic, null, parked.key(), parked.value(), parked.headers());
  }
}
