package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"strconv"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

const (
	// The waits between six tries add up to 7.75 s. Allow more tries to outlast longer outages.
	maxTries  = 6
	firstWait = 250 * time.Millisecond
)

// handler decides what becomes of one record: it is sent, retried or parked.
type handler struct {
	settings settings
	provider *provider
	producer *kgo.Client
}

// handle returns nil once the record's offset may be committed.
func (h *handler) handle(record *kgo.Record) error {
	m := mail{body: record.Value}
	if err := json.Unmarshal(record.Value, &m); err != nil || m.ID == "" {
		return h.park(record, "it is not a mail")
	}
	tries := numberInHeader(record, "tries") + 1
	time.Sleep(time.Until(time.UnixMilli(numberInHeader(record, "dueAtMs"))))

	status := h.provider.send(m)
	if status == http.StatusOK {
		return nil
	}
	outcome := fmt.Sprintf("%s got %d on try %d", m.ID, status, tries)
	if status == http.StatusBadRequest || tries >= maxTries {
		return h.park(record, outcome)
	}
	// The mail waits in the retry topic, so its partition goes on.
	log.Print("retrying: ", outcome)
	dueAt := time.Now().Add(firstWait << (tries - 1))
	return h.forward(h.settings.retryTopic, record, numberHeader("tries", tries), numberHeader("dueAtMs", dueAt.UnixMilli()))
}

func (h *handler) park(record *kgo.Record, reason string) error {
	log.Print("parking a record: ", reason)
	return h.forward(h.settings.deadLetterTopic, record, kgo.RecordHeader{Key: "reason", Value: []byte(reason)})
}

// forward waits for the broker, so that no commit can pass a mail held only in memory.
func (h *handler) forward(topic string, record *kgo.Record, headers ...kgo.RecordHeader) error {
	copied := &kgo.Record{Topic: topic, Key: record.Key, Value: record.Value, Headers: headers}
	return h.producer.ProduceSync(context.Background(), copied).FirstErr()
}

func numberHeader(key string, value int64) kgo.RecordHeader {
	return kgo.RecordHeader{Key: key, Value: strconv.AppendInt(nil, value, 10)}
}

// numberInHeader returns 0 unless the header holds a whole number.
func numberInHeader(record *kgo.Record, key string) int64 {
	for _, header := range record.Headers {
		if value, err := strconv.ParseInt(string(header.Value), 10, 64); header.Key == key && err == nil {
			return max(value, 0)
		}
	}
	return 0
}
