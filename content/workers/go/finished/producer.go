package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kgo"
)

// A batch has to reach the broker within the client's delivery timeout.
const mailsPerBatch = 5000

// mailer puts mail in the lane for its kind. Use it in the services that ask for mail.
type mailer struct {
	settings settings
	// Each kind has a producer of its own, so that urgent mail never waits behind a campaign.
	producers map[kind]*kgo.Client
}

func newMailer(s settings) (*mailer, error) {
	m := &mailer{s, map[kind]*kgo.Client{}}
	for _, k := range []kind{urgent, bulk} {
		producer, err := newClient(s)
		if err != nil {
			return nil, err
		}
		m.producers[k] = producer
	}
	return m, nil
}

// send returns once the broker has the mail. Give it an id if you may ask for it twice.
func (m *mailer) send(ctx context.Context, k kind, mail fields) error {
	return m.sendAll(ctx, k, []fields{mail})
}

// sendAll queues a campaign in batches. If one mail is wrong, it queues none.
func (m *mailer) sendAll(ctx context.Context, k kind, mails []fields) error {
	var records []*kgo.Record
	for index, mail := range mails {
		record, err := m.recordOf(k, mail)
		if err != nil {
			return fmt.Errorf("mail %d: %w", index+1, err)
		}
		records = append(records, record)
	}
	for batch := range slices.Chunk(records, mailsPerBatch) {
		if err := m.producers[k].ProduceSync(ctx, batch...).FirstErr(); err != nil {
			return err
		}
	}
	return nil
}

func (m *mailer) close() {
	for _, producer := range m.producers {
		producer.Close()
	}
}

func (m *mailer) recordOf(k kind, mail fields) (*kgo.Record, error) {
	if mail == nil {
		return nil, errors.New("it is not a JSON object")
	}
	mail = maps.Clone(mail)
	mail["kind"] = k
	if mail["id"] == nil {
		mail["id"] = rand.Text()
	}
	if asID(mail["id"]) == "" {
		return nil, errors.New("it needs an id of printable ASCII text, without spaces")
	}
	key, noKey := m.keyOf(mail)
	value, noValue := json.Marshal(mail)
	return &kgo.Record{Topic: m.settings.of(k).Topic, Key: key, Value: value}, errors.Join(noKey, noValue)
}

func (m *mailer) keyOf(mail fields) ([]byte, error) {
	switch m.settings.Ordering {
	case "none":
		return nil, nil
	case "total":
		return []byte("all"), nil
	}
	switch key := mail[m.settings.KeyField].(type) {
	case string, int, int64:
		return fmt.Append([]byte{}, key), nil
	case json.Number:
		if !strings.ContainsAny(string(key), ".eE") {
			return []byte(key), nil
		}
	}
	return nil, fmt.Errorf("it needs text or a whole number in %q", m.settings.KeyField)
}
