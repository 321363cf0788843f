package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
)

// settings is what the worker is told through its environment.
type settings struct {
	brokers         []string
	urgentTopic     string
	bulkTopic       string
	retryTopic      string
	deadLetterTopic string
	groupPrefix     string
	providerURL     string
	workerID        string
	// callsPerSecond is this copy's part of the provider's quota.
	callsPerSecond float64
}

func readSettings() (settings, error) {
	var problems []error
	text := func(name string) string {
		value := os.Getenv(name)
		if value == "" {
			problems = append(problems, fmt.Errorf("%s is not set", name))
		}
		return value
	}
	number := func(name string) float64 {
		value, err := strconv.ParseFloat(os.Getenv(name), 64)
		if err != nil || value <= 0 {
			problems = append(problems, fmt.Errorf("%s must be a number above 0", name))
		}
		return value
	}
	s := settings{
		brokers:         strings.Split(text("KAFKA_BROKERS"), ","),
		urgentTopic:     text("URGENT_TOPIC"),
		bulkTopic:       text("BULK_TOPIC"),
		retryTopic:      text("RETRY_TOPIC"),
		deadLetterTopic: text("DEAD_LETTER_TOPIC"),
		groupPrefix:     text("GROUP_PREFIX"),
		providerURL:     text("PROVIDER_URL"),
		workerID:        text("WORKER_ID"),
		callsPerSecond:  number("QUOTA_PER_SECOND") / number("WORKER_COPIES"),
	}
	return s, errors.Join(problems...)
}
