package lanes;

import java.io.File;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** The plan, with what the environment has overridden. */
public record Settings(
    String service,
    String ordering,
    String keyField,
    LanePlan urgent,
    LanePlan bulk,
    String retryTopic,
    String deadLetterTopic,
    QuotaPlan quota,
    long callTimeoutMs,
    long urgentExpiresAfterMs,
    List<Long> retryWaitsMs) {

  /** A mail that waits for its retry takes up a sender, so a retry lane has many. */
  private static final int RETRIES_AT_ONCE = 32;

  public record LanePlan(String topic, String group, int sendsAtOnce) {
    public LanePlan {
      check(sendsAtOnce > 0, "sendsAtOnce must be at least 1.");
    }

    private LanePlan overridden(Kind kind) {
      return new LanePlan(
          optional(kind.name() + "_TOPIC").orElse(topic),
          optional("GROUP_PREFIX").map(prefix -> prefix + "-" + kind).orElse(group),
          sendsAtOnce);
    }
  }

  /** {@code perSecond} is null if the provider sets no rate. */
  public record QuotaPlan(
      Double perSecond, double usedShare, double urgentShare, long urgentAheadMs) {
    public QuotaPlan {
      check(perSecond == null || perSecond > 0, "perSecond must be null or above 0.");
      check(
          Math.min(usedShare, urgentShare) > 0 && Math.max(usedShare, urgentShare) <= 1,
          "usedShare and urgentShare must be above 0, and at most 1.");
    }

    private QuotaPlan overridden() {
      Optional<String> text = optional("QUOTA_PER_SECOND");
      check(
          text.orElse("1").matches("(?=.*[1-9])\\d+(\\.\\d+)?"),
          "QUOTA_PER_SECOND must be a number above 0.");
      return new QuotaPlan(
          text.map(Double::valueOf).orElse(perSecond), usedShare, urgentShare, urgentAheadMs);
    }
  }

  public Settings {
    check(
        List.of("none", "per-key", "total").contains(ordering),
        "ordering must be none, per-key or total.");
    check(
        Math.min(callTimeoutMs, urgentExpiresAfterMs) > 0,
        "callTimeoutMs and urgentExpiresAfterMs must be above 0.");
    check(!retryWaitsMs.isEmpty(), "retryWaitsMs must have at least one wait.");
  }

  public static Settings read() {
    var file = new File(optional("PLAN_FILE").orElse("plan.json"));
    Settings plan;
    try {
      plan =
          JsonMapper.builder()
              .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
              .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
              .build()
              .readValue(file, Settings.class);
    } catch (JacksonException problem) {
      throw new IllegalArgumentException(file + " is wrong. " + problem.getMessage(), problem);
    }
    return new Settings(
        plan.service,
        plan.ordering,
        plan.keyField,
        plan.urgent.overridden(Kind.URGENT),
        plan.bulk.overridden(Kind.BULK),
        optional("RETRY_TOPIC").orElse(plan.retryTopic),
        optional("DEAD_LETTER_TOPIC").orElse(plan.deadLetterTopic),
        plan.quota.overridden(),
        plan.callTimeoutMs,
        plan.urgentExpiresAfterMs,
        plan.retryWaitsMs);
  }

  static Optional<String> optional(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
  }

  static String required(String name) {
    return optional(name).orElseThrow(() -> new IllegalArgumentException(name + " is not set."));
  }

  static void check(boolean isRight, String problem) {
    if (!isRight) {
      throw new IllegalArgumentException(problem);
    }
  }

  LanePlan of(Kind kind) {
    return kind == Kind.URGENT ? urgent : bulk;
  }

  List<Lane> lanes() {
    if (urgent.topic.equals(bulk.topic)) {
      return List.of(main("shared", Kind.URGENT), retry(Kind.URGENT), retry(Kind.BULK));
    }
    return List.of(
        main("urgent", Kind.URGENT), main("bulk", Kind.BULK), retry(Kind.URGENT), retry(Kind.BULK));
  }

  private Lane main(String name, Kind kind) {
    return new Lane(name, kind, of(kind).topic, of(kind).group, of(kind).sendsAtOnce, false);
  }

  /** Each kind reads the retry topic in a group of its own, so urgent retries pass bulk ones. */
  private Lane retry(Kind kind) {
    String name = kind + "-retry";
    return new Lane(name, kind, retryTopic, of(kind).group + "." + name, RETRIES_AT_ONCE, true);
  }
}
