package lanes;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;

/** Sends urgent and bulk mail from Kafka, each kind in a lane of its own. */
public final class Worker {
  private Worker() {}

  public static void main(String[] args) throws InterruptedException, ExecutionException {
    Settings settings = Settings.read();
    var isStopping = new AtomicBoolean();
    var stopped = new CompletableFuture<Void>();
    // The JVM ends when this hook does, so the hook waits until every lane has committed and left.
    Runnable stop =
        () -> {
          isStopping.set(true);
          stopped.join();
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop));

    ExecutorService threads = Executors.newCachedThreadPool();
    try (var handler = new Handler(settings)) {
      List<Lane> lanes =
          List.of(
              new Lane("urgent", settings.urgentTopic(), settings, handler, isStopping),
              new Lane("bulk", settings.bulkTopic(), settings, handler, isStopping),
              new Lane("retry", settings.retryTopic(), settings, handler, isStopping));
      for (Future<Void> lane : threads.invokeAll(lanes)) {
        lane.get();
      }
    } finally {
      threads.shutdown();
      stopped.complete(null);
    }
  }
}
