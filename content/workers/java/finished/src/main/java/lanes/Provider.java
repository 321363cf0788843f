package lanes;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Calls the email provider, within its quota. */
final class Provider {
  static final int SENT = 200;
  static final int NEVER = 400;
  private static final int OVER_QUOTA = 429;
  private static final int LATER = 503;

  private static final Duration CALL_TIMEOUT = Duration.ofSeconds(10);
  // Urgent mail has a share that bulk cannot use up. A twentieth is left for late timers.
  private static final double URGENT_SHARE = 0.25;
  private static final double BULK_SHARE = 0.7;

  private final HttpClient http = HttpClient.newHttpClient();
  private final URI url;
  private final Pacer urgent;
  private final Pacer bulk;

  Provider(Settings settings) {
    url = settings.providerUrl();
    urgent = new Pacer(settings.callsPerSecond() * URGENT_SHARE);
    bulk = new Pacer(settings.callsPerSecond() * BULK_SHARE);
  }

  /** Returns the provider's status. A call that got no answer counts as 503. */
  int send(Mail mail) throws InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(url)
            .timeout(CALL_TIMEOUT)
            .header("Content-Type", "application/json")
            // A crash before the commit means a second call. The key marks it as one.
            .header("Idempotency-Key", mail.id())
            .POST(HttpRequest.BodyPublishers.ofByteArray(mail.body()))
            .build();
    while (true) {
      (mail.isUrgent() ? urgent : bulk).waitForTurn();
      HttpResponse<Void> response;
      try {
        response = http.send(request, HttpResponse.BodyHandlers.discarding());
      } catch (IOException noAnswer) {
        return LATER;
      }
      if (response.statusCode() != OVER_QUOTA) {
        return response.statusCode();
      }
      // Being over the quota is no fault of this mail's, so it costs no try.
      String seconds = response.headers().firstValue("Retry-After").orElse("");
      TimeUnit.SECONDS.sleep(seconds.matches("\\d{1,9}") ? Long.parseLong(seconds) : 1);
    }
  }
}
