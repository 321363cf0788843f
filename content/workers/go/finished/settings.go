package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

type kind string

const (
	urgent kind = "urgent"
	bulk   kind = "bulk"

	// A mail that waits for its retry takes up a sender, so a retry lane has many.
	retriesAtOnce = 32
)

type lanePlan struct {
	Topic       string
	Group       string
	SendsAtOnce int
}

type quotaPlan struct {
	// PerSecond is nil if the provider sets no rate.
	PerSecond     *float64
	UsedShare     float64
	UrgentShare   float64
	UrgentAheadMs int64
}

// settings is the plan, with what the environment has overridden.
type settings struct {
	Service              string
	Ordering             string
	KeyField             string
	Urgent, Bulk         lanePlan
	RetryTopic           string
	DeadLetterTopic      string
	Quota                quotaPlan
	CallTimeoutMs        int64
	UrgentExpiresAfterMs int64
	RetryWaitsMs         []int64
}

// lane is one consumer: a topic, its group, and the kind of mail that it is there for.
type lane struct {
	lanePlan
	name    string
	kind    kind
	isRetry bool
}

func milliseconds(count int64) time.Duration {
	return time.Duration(count) * time.Millisecond
}

func required(name string) (string, error) {
	if value := os.Getenv(name); value != "" {
		return value, nil
	}
	return "", fmt.Errorf("%s is not set", name)
}

func readSettings() (settings, error) {
	var s settings
	file := cmp.Or(os.Getenv("PLAN_FILE"), "plan.json")
	text, err := os.ReadFile(file)
	if err != nil {
		return s, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := cmp.Or(decoder.Decode(&s), s.problem()); err != nil {
		return s, fmt.Errorf("%s is wrong: %w", file, err)
	}

	for k, plan := range map[kind]*lanePlan{urgent: &s.Urgent, bulk: &s.Bulk} {
		plan.Topic = cmp.Or(os.Getenv(strings.ToUpper(string(k))+"_TOPIC"), plan.Topic)
		if prefix := os.Getenv("GROUP_PREFIX"); prefix != "" {
			plan.Group = prefix + "-" + string(k)
		}
	}
	s.RetryTopic = cmp.Or(os.Getenv("RETRY_TOPIC"), s.RetryTopic)
	s.DeadLetterTopic = cmp.Or(os.Getenv("DEAD_LETTER_TOPIC"), s.DeadLetterTopic)
	if quota := os.Getenv("QUOTA_PER_SECOND"); quota != "" {
		perSecond, err := strconv.ParseFloat(quota, 64)
		if err != nil || !(perSecond > 0) {
			return s, errors.New("QUOTA_PER_SECOND must be a number above 0")
		}
		s.Quota.PerSecond = &perSecond
	}
	return s, nil
}

func (s *settings) problem() error {
	q := s.Quota
	switch {
	case !slices.Contains([]string{"none", "per-key", "total"}, s.Ordering):
		return errors.New("ordering must be none, per-key or total")
	case min(s.Urgent.SendsAtOnce, s.Bulk.SendsAtOnce) < 1:
		return errors.New("sendsAtOnce must be at least 1")
	case q.PerSecond != nil && *q.PerSecond <= 0:
		return errors.New("perSecond must be null or above 0")
	case min(q.UsedShare, q.UrgentShare) <= 0 || max(q.UsedShare, q.UrgentShare) > 1:
		return errors.New("usedShare and urgentShare must be above 0, and at most 1")
	case min(s.CallTimeoutMs, s.UrgentExpiresAfterMs) <= 0:
		return errors.New("callTimeoutMs and urgentExpiresAfterMs must be above 0")
	case len(s.RetryWaitsMs) == 0:
		return errors.New("retryWaitsMs must have at least one wait")
	}
	return nil
}

func (s *settings) of(k kind) lanePlan {
	if k == urgent {
		return s.Urgent
	}
	return s.Bulk
}

func (s *settings) lanes() []lane {
	lanes := []lane{{s.Urgent, "urgent", urgent, false}, {s.Bulk, "bulk", bulk, false}}
	if s.Urgent.Topic == s.Bulk.Topic {
		lanes = []lane{{s.Urgent, "shared", urgent, false}}
	}
	// Each kind reads the retry topic in a group of its own, so urgent retries pass bulk ones.
	for _, k := range []kind{urgent, bulk} {
		name := string(k) + "-retry"
		plan := lanePlan{s.RetryTopic, s.of(k).Group + "." + name, retriesAtOnce}
		lanes = append(lanes, lane{plan, name, k, true})
	}
	return lanes
}
