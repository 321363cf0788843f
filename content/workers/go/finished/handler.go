package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"sync/atomic"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

// A mail that is over the quota waits in place this often, and this long, before it makes way.
const (
	maxQuotaWaits = 3
	maxQuotaWait  = 5 * time.Second
)

// handler decides what becomes of one mail: it is sent, retried or parked.
type handler struct {
	settings settings
	quota    *quota
	provider *provider
	producer *kgo.Client
	// lastSentAtMs is when the latest call that succeeded was begun.
	lastSentAtMs atomic.Int64
}

func newHandler(s settings, q *quota) (*handler, error) {
	p, noProvider := newProvider(s)
	producer, noProducer := newClient(s)
	return &handler{settings: s, quota: q, provider: p, producer: producer}, errors.Join(noProvider, noProducer)
}

// handle returns no error once the mail's offset may be committed.
func (h *handler) handle(l lane, m *mail, mustMakeWay bool) (outcome, error) {
	waitsMs := h.settings.RetryWaitsMs
	if !m.isReadable {
		return parked, h.park(m, "it is not a JSON object")
	}
	if !mustMakeWay {
		time.Sleep(milliseconds(min(max(0, m.dueAtMs-time.Now().UnixMilli()), slices.Max(waitsMs))))
	}
	if m.kind == urgent && time.Now().UnixMilli()-m.createdAtMs > h.settings.UrgentExpiresAfterMs {
		return expired, h.park(m, "it has expired")
	}
	if mustMakeWay {
		return retried, h.retry(m, int(m.tries), m.failingSinceMs, "a call for its key has hung")
	}

	a, calledAtMs := h.call(l, m)
	if a.verdict == accepted {
		h.lastSentAtMs.Store(max(h.lastSentAtMs.Load(), calledAtMs))
		return sent, nil
	}
	tries, failingSinceMs := int(m.tries)+1, cmp.Or(m.failingSinceMs, calledAtMs)
	reason := fmt.Sprintf("try %d got %s", tries, a.detail)
	// While no other mail gets through either, the fault is the provider's, and nothing is parked.
	isOwnFault := a.verdict == later && h.lastSentAtMs.Load() >= failingSinceMs
	if a.verdict == never || (tries > len(waitsMs) && isOwnFault) {
		return parked, h.park(m, reason)
	}
	return retried, h.retry(m, tries, failingSinceMs, reason)
}

// retry lets the mail wait in the retry topic, so its partition goes on.
func (h *handler) retry(m *mail, tries int, failingSinceMs int64, reason string) error {
	waitsMs := append([]int64{0}, h.settings.RetryWaitsMs...)
	waitMs := waitsMs[min(tries, len(waitsMs)-1)]
	notes := fields{"tries": tries, "dueAtMs": time.Now().UnixMilli() + waitMs, "failingSinceMs": failingSinceMs}
	if err := h.forward(h.settings.RetryTopic, m, notes); err != nil {
		return err
	}
	log.Printf("Retrying %s mail %s in %d ms: %s", m.kind, m.id, waitMs, reason)
	return nil
}

func (h *handler) call(l lane, m *mail) (a answer, calledAtMs int64) {
	for waits := 0; ; waits++ {
		h.quota.waitForTurn(l.kind)
		calledAtMs = time.Now().UnixMilli()
		if a = h.provider.call(m); a.verdict != overQuota || waits == maxQuotaWaits {
			return a, calledAtMs
		}
		time.Sleep(min(a.retryAfter, maxQuotaWait))
	}
}

func (h *handler) park(m *mail, reason string) error {
	if err := h.forward(h.settings.DeadLetterTopic, m, fields{"reason": reason}); err != nil {
		return err
	}
	log.Printf("Parked %s mail %s: %s", m.kind, m.id, reason)
	return nil
}

// forward waits for the broker, so that no commit can pass a mail held only in memory.
func (h *handler) forward(topic string, m *mail, notes fields) error {
	notes["id"], notes["kind"], notes["createdAtMs"] = m.id, m.kind, m.createdAtMs
	headers := slices.DeleteFunc(slices.Clone(m.Headers), func(old kgo.RecordHeader) bool { return notes[old.Key] != nil })
	for key, note := range notes {
		headers = append(headers, kgo.RecordHeader{Key: key, Value: fmt.Append(nil, note)})
	}
	copied := &kgo.Record{Topic: topic, Key: m.Key, Value: m.Value, Headers: headers}
	return h.producer.ProduceSync(context.Background(), copied).FirstErr()
}
