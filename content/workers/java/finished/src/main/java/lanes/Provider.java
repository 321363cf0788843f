package lanes;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Calls the email provider. */
final class Provider {
  enum Verdict {
    SENT,
    NEVER,
    LATER,
    OVER_QUOTA
  }

  /** {@code detail} is for the log, and for the dead letter. */
  record Answer(Verdict verdict, String detail, long retryAfterSeconds) {}

  private final HttpClient http = HttpClient.newHttpClient();
  private final URI url = URI.create(Settings.required("PROVIDER_URL"));
  private final Duration timeout;

  Provider(Settings settings) {
    timeout = Duration.ofMillis(settings.callTimeoutMs());
  }

  /** Your provider's call goes here. */
  Answer call(Mail mail) throws InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(url)
            .timeout(timeout)
            .header("Content-Type", "application/json")
            // A crash before the commit means a second call. The key marks it as one.
            .header("Idempotency-Key", mail.id())
            .POST(HttpRequest.BodyPublishers.ofByteArray(mail.record().value()))
            .build();
    try {
      HttpResponse<Void> response = http.send(request, HttpResponse.BodyHandlers.discarding());
      String seconds = response.headers().firstValue("Retry-After").orElse("");
      return new Answer(
          verdictOn(response.statusCode()),
          "status " + response.statusCode(),
          seconds.matches("\\d{1,9}") ? Long.parseLong(seconds) : 1);
    } catch (IOException problem) {
      return new Answer(Verdict.LATER, "no answer: " + problem, 0);
    }
  }

  private static Verdict verdictOn(int status) {
    return switch (status) {
      case 429 -> Verdict.OVER_QUOTA;
      case 400, 413, 422 -> Verdict.NEVER;
      // A 401 or a 404 is no fault of this mail's, and is mended by mending the settings.
      default -> status / 100 == 2 ? Verdict.SENT : Verdict.LATER;
    };
  }
}
