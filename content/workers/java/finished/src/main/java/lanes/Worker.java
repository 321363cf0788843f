package lanes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.node.ObjectNode;

/** Sends urgent and bulk mail from Kafka, each kind in a lane of its own. */
public final class Worker {
  private static final String USAGE =
      "Give no argument to run the worker, or: send urgent | send bulk | replay";
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

  private Worker() {}

  public static void main(String[] args) throws InterruptedException {
    try {
      switch (String.join(" ", args)) {
        case "" -> work(Settings.read());
        case "send urgent" -> send(Settings.read(), Kind.URGENT);
        case "send bulk" -> send(Settings.read(), Kind.BULK);
        case "replay" -> LOG.info("Replayed {}.", Replay.run(Settings.read()));
        default -> throw new IllegalArgumentException(USAGE);
      }
    } catch (IllegalArgumentException | IOException | ExecutionException problem) {
      LOG.error("{}", problem.getMessage());
      System.exit(1);
    }
  }

  private static void work(Settings settings) throws InterruptedException, IOException {
    var quota = new Quota(settings.quota());
    var handler = new Handler(settings, quota);
    var isStopping = new AtomicBoolean();
    var stopped = new CompletableFuture<Void>();
    // The JVM ends when this hook does, so the hook waits until every lane has committed and left.
    Runnable stop =
        () -> {
          isStopping.set(true);
          stopped.join();
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop));

    try (handler) {
      Metrics.serve();
      List<Thread> threads = new ArrayList<>();
      for (Lane lane : settings.lanes()) {
        var reader = new LaneReader(lane, settings, handler, quota);
        threads.add(new Thread(() -> reader.run(isStopping), lane.name()));
      }
      threads.forEach(Thread::start);
      for (Thread thread : threads) {
        thread.join();
      }
    } finally {
      stopped.complete(null);
    }
  }

  /** Queues the mails on standard input, which has one JSON object on each line. */
  private static void send(Settings settings, Kind kind)
      throws IOException, InterruptedException, ExecutionException {
    List<ObjectNode> mails = new ArrayList<>();
    int number = 0;
    for (String line : new String(System.in.readAllBytes(), UTF_8).split("\n")) {
      String problem = "Line %d is not a JSON object, so nothing was sent.".formatted(++number);
      if (!line.isBlank()) {
        mails.add(
            Mail.fieldsIn(line.getBytes(UTF_8))
                .orElseThrow(() -> new IllegalArgumentException(problem)));
      }
    }
    try (var mailer = new Mailer(settings)) {
      mailer.sendAll(kind, mails);
    }
    LOG.info("Queued {} as {} mail.", mails.size(), kind);
  }
}
