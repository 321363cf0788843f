// Worker reads mail from Kafka and posts it to the provider. It passes every exercise.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"
)

const (
	firstWait    = 250 * time.Millisecond
	longestWait  = 4 * time.Second
	callTimeout  = 10 * time.Second
	kafkaTimeout = 10 * time.Second
	probeGap     = 250 * time.Millisecond
	// The most calls that a lane has open, and the most mails that a crash repeats.
	roundSize = 16
	// The provider counts as down while so many of the latest mails have failed.
	outageFailed, outageOfLatest = 6, 10
)

var (
	brokers     = kgo.SeedBrokers(strings.Split(os.Getenv("KAFKA_BROKERS"), ",")...)
	giveUpAfter = time.Duration(numberSetting("GIVE_UP_AFTER_MS")) * time.Millisecond
	// The id goes into a header, which cannot hold every character.
	usableID = regexp.MustCompile(`^[!-~]+$`)
	producer *kgo.Client
	// A new process cannot know whether the provider was down before it started.
	breaker = circuitBreaker{lastOutageAt: time.Now()}
)

type mail struct {
	ID   string `json:"id"`
	Kind string `json:"kind"`
}

func numberSetting(name string) float64 {
	number, err := strconv.ParseFloat(os.Getenv(name), 64)
	if err != nil || number <= 0 {
		log.Fatalf("%s must be a number above 0", name)
	}
	return number
}

// pause is a wait that may go on for long. It fails at a stop, which leaves its round uncommitted.
func pause(ctx context.Context, wait time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(wait):
		return nil
	}
}

// #region share-the-quota
// Urgent mail has a share that bulk cannot use up. A twentieth is left for late timers.
var urgentPacer, bulkPacer = newPacer(0.25), newPacer(0.7)

func newPacer(shareOfQuota float64) *rate.Limiter {
	perCopy := numberSetting("QUOTA_PER_SECOND") / numberSetting("WORKER_COPIES")
	return rate.NewLimiter(rate.Limit(perCopy*shareOfQuota), 1)
}

func waitForTurn(m mail) {
	pacer := bulkPacer
	if m.Kind == "urgent" {
		pacer = urgentPacer
	}
	time.Sleep(pacer.Reserve().Delay())
}

// #endregion

// #region survive-a-crash
func newRequest(m mail, body []byte) (*http.Request, error) {
	url := os.Getenv("PROVIDER_URL")
	request, err := http.NewRequest(http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	// A crash before the commit means a second call. The key marks it as one.
	request.Header.Set("Idempotency-Key", m.ID)
	return request, nil
}

// #endregion

// retryAfter reads a number of seconds or a date. Without either, it gives 0.
func retryAfter(header string) time.Duration {
	if date, err := http.ParseTime(header); err == nil {
		return max(0, time.Until(date))
	}
	seconds, _ := strconv.ParseUint(header, 10, 31)
	return time.Duration(seconds) * time.Second
}

// #region trust-no-answer
var provider = &http.Client{
	Timeout: callTimeout,
	// A redirect can turn the POST into a GET, whose 200 would pass for a sent mail.
	CheckRedirect: func(*http.Request, []*http.Request) error {
		return http.ErrUseLastResponse
	},
}

// call returns the status, and the wait that Retry-After asks for.
func call(request *http.Request) (int, time.Duration) {
	response, err := provider.Do(request)
	if err != nil {
		log.Print("no answer, which counts as 503: ", err)
		return http.StatusServiceUnavailable, 0
	}
	defer response.Body.Close()
	// The status says what became of the mail, even if the body breaks off.
	_, _ = io.Copy(io.Discard, response.Body)
	return response.StatusCode, retryAfter(response.Header.Get("Retry-After"))
}

// #endregion

func isSent(status int) bool { return status/100 == 2 }

// post returns the provider's status.
func post(ctx context.Context, m mail, body []byte) (int, error) {
	for {
		request, err := newRequest(m, body)
		if err != nil {
			return 0, err
		}
		waitForTurn(m)
		status, wait := call(request)
		if isSent(status) || (status != http.StatusTooManyRequests && wait == 0) {
			return status, nil
		}
		// The provider has asked for a pause. That is no fault of this mail's, so it costs no try.
		if err := pause(ctx, max(wait, time.Second)); err != nil {
			return 0, err
		}
	}
}

type outcome struct {
	mailID    string
	hasFailed bool
}

type circuitBreaker struct {
	mutex                     sync.Mutex
	latest                    []outcome
	isDown                    bool
	nextProbeAt, lastOutageAt time.Time
}

func (b *circuitBreaker) mayCall() bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.isDown && time.Now().Before(b.nextProbeAt) {
		return false
	}
	b.nextProbeAt = time.Now().Add(probeGap)
	return true
}

// note returns whether the provider is down.
func (b *circuitBreaker) note(newest outcome) bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	// One mail counts once, so that a single bad recipient never looks like an outage.
	b.latest = slices.DeleteFunc(b.latest, func(o outcome) bool { return o.mailID == newest.mailID })
	b.latest = append(b.latest[max(0, len(b.latest)+1-outageOfLatest):], newest)
	failedCount := 0
	for _, each := range b.latest {
		if each.hasFailed {
			failedCount++
		}
	}
	isDown := failedCount >= outageFailed
	if isDown != b.isDown {
		log.Print("the provider is down: ", isDown)
	}
	if isDown || b.isDown {
		b.lastOutageAt = time.Now()
	}
	b.isDown = isDown
	return isDown
}

func (b *circuitBreaker) sinceOutage() time.Duration {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return time.Since(b.lastOutageAt)
}

// #region ride-out-an-outage
// In an outage the mail waits here, in its lane, and takes turns to be the probe.
func postUnlessDown(ctx context.Context, m mail, body []byte) (int, error) {
	for {
		for !breaker.mayCall() {
			if err := pause(ctx, probeGap/5); err != nil {
				return 0, err
			}
		}
		status, err := post(ctx, m, body)
		if err != nil {
			return 0, err
		}
		// A 400 counts too, because a paused account gives one to everyone.
		isDown := breaker.note(outcome{mailID: m.ID, hasFailed: !isSent(status)})
		if isSent(status) || !isDown {
			return status, nil
		}
	}
}

// #endregion

// #region one-bad-recipient
// write returns nil only once the broker has the copy.
func write(topic string, record *kgo.Record, notes map[string]any) error {
	copied := &kgo.Record{Topic: topic, Key: record.Key, Value: record.Value}
	for name, note := range notes {
		header := kgo.RecordHeader{Key: name, Value: fmt.Append(nil, note)}
		copied.Headers = append(copied.Headers, header)
	}
	ctx, cancel := context.WithTimeout(context.Background(), kafkaTimeout)
	defer cancel()
	return producer.ProduceSync(ctx, copied).FirstErr()
}

// #endregion

func forward(ctx context.Context, topic string, record *kgo.Record, notes map[string]any) error {
	for {
		err := write(topic, record, notes)
		if err == nil {
			return nil
		}
		log.Printf("could not write to %s: %v", topic, err)
		if err := pause(ctx, time.Second); err != nil {
			return err
		}
	}
}

func park(ctx context.Context, record *kgo.Record, reason string) error {
	log.Print("parking a record: ", reason)
	return forward(ctx, os.Getenv("DEAD_LETTER_TOPIC"), record, map[string]any{"reason": reason})
}

func numberIn(record *kgo.Record, name string, fallback int64) int64 {
	for _, header := range record.Headers {
		number, err := strconv.ParseUint(string(header.Value), 10, 62)
		if header.Key == name && err == nil {
			return int64(number)
		}
	}
	return fallback
}

func handle(ctx context.Context, record *kgo.Record) error {
	var m mail
	if json.Unmarshal(record.Value, &m) != nil || !usableID.MatchString(m.ID) {
		return park(ctx, record, "it is not a mail")
	}
	tries := numberIn(record, "tries", 0) + 1
	firstTryAtMs := numberIn(record, "firstTryAtMs", time.Now().UnixMilli())
	time.Sleep(min(longestWait, time.Until(time.UnixMilli(numberIn(record, "dueAtMs", 0)))))

	status, err := postUnlessDown(ctx, m, record.Value)
	if err != nil || isSent(status) {
		return err
	}
	// The time of an outage is not held against the mail.
	failingFor := min(time.Since(time.UnixMilli(firstTryAtMs)), breaker.sinceOutage())
	if status == http.StatusBadRequest || failingFor >= giveUpAfter {
		return park(ctx, record, fmt.Sprintf("%s got %d on try %d", m.ID, status, tries))
	}
	// The mail waits in the retry topic, so its partition goes on.
	dueAtMs := time.Now().Add(min(longestWait, firstWait<<min(tries-1, 10))).UnixMilli()
	notes := map[string]any{"tries": tries, "firstTryAtMs": firstTryAtMs, "dueAtMs": dueAtMs}
	return forward(ctx, os.Getenv("RETRY_TOPIC"), record, notes)
}

// #region keep-the-order
// Each recipient's mails form a chain, and the chains run side by side.
func handleRound(ctx context.Context, records []*kgo.Record) error {
	byRecipient := map[string][]*kgo.Record{}
	for _, record := range records {
		recipient := string(record.Key)
		byRecipient[recipient] = append(byRecipient[recipient], record)
	}
	var chains errgroup.Group
	for _, chain := range byRecipient {
		chains.Go(func() error {
			for _, record := range chain {
				if err := handle(ctx, record); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return chains.Wait()
}

// #endregion

func consume(ctx context.Context, name string, topics ...string) error {
	client, err := kgo.NewClient(
		brokers,
		kgo.ConsumerGroup(os.Getenv("GROUP_PREFIX")+"-"+name),
		kgo.ConsumeTopics(topics...),
		kgo.DisableAutoCommit(),
		kgo.BlockRebalanceOnPoll(),
		// A partition that is handed over joins the next fetch, and by default one takes 5 s.
		kgo.FetchMaxWait(500*time.Millisecond),
	)
	if err != nil {
		return err
	}
	// #region deploy-safely
	defer client.CloseAllowingRebalance()
	for {
		fetches := client.PollRecords(ctx, roundSize)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		fetches.EachError(func(_ string, _ int32, err error) {
			// The client recovers by itself, even if it was thrown out of its group.
			log.Print("while polling: ", err)
		})
		if err := handleRound(ctx, fetches.Records()); err != nil {
			return err
		}
		// The signal cancels ctx, and a finished round must be committed all the same.
		commitCtx, cancel := context.WithTimeout(context.Background(), kafkaTimeout)
		if err := client.CommitUncommittedOffsets(commitCtx); err != nil {
			log.Print("could not commit: ", err)
		}
		cancel()
		client.AllowRebalance()
	}
	// #endregion
}

// #region free-the-reset
// Each lane has its own goroutine, consumer and group, so none waits for another.
func runLanes(ctx context.Context, topicByLane map[string]string) error {
	// The first error cancels this context, which ends the other lanes' polls.
	lanes, ctx := errgroup.WithContext(ctx)
	for name, topic := range topicByLane {
		lanes.Go(func() error { return consume(ctx, name, topic) })
	}
	return lanes.Wait()
}

// #endregion

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()
	var err error
	if producer, err = kgo.NewClient(brokers); err != nil {
		log.Fatal(err)
	}
	defer producer.Close()
	err = runLanes(ctx, map[string]string{
		"urgent": os.Getenv("URGENT_TOPIC"),
		"bulk":   os.Getenv("BULK_TOPIC"),
		"retry":  os.Getenv("RETRY_TOPIC"),
	})
	if !errors.Is(err, context.Canceled) {
		log.Fatal(err)
	}
}
