// Worker reads mail from Kafka and posts it to the provider.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/twmb/franz-go/pkg/kgo"
)

type mail struct {
	ID   string `json:"id"`
	Kind string `json:"kind"`
	To   string `json:"to"`
}

// post returns the provider's status.
func post(body []byte) (int, error) {
	request, err := http.NewRequest(http.MethodPost, os.Getenv("PROVIDER_URL"), bytes.NewReader(body))
	if err != nil {
		return 0, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	return response.StatusCode, nil
}

func handle(record *kgo.Record) error {
	var m mail
	if err := json.Unmarshal(record.Value, &m); err != nil {
		return err
	}
	status, err := post(record.Value)
	if err == nil && status != http.StatusOK {
		return fmt.Errorf("the provider answered %d for %s", status, m.ID)
	}
	return err
}

func consume(ctx context.Context, name string, topics ...string) error {
	client, err := kgo.NewClient(
		kgo.SeedBrokers(strings.Split(os.Getenv("KAFKA_BROKERS"), ",")...),
		kgo.ConsumerGroup(os.Getenv("GROUP_PREFIX")+"-"+name),
		kgo.ConsumeTopics(topics...),
		kgo.DisableAutoCommit(),
	)
	if err != nil {
		return err
	}
	defer client.Close()
	for {
		fetches := client.PollFetches(ctx)
		if err := fetches.Err(); err != nil {
			return err
		}
		for _, record := range fetches.Records() {
			if err := handle(record); err != nil {
				return err
			}
		}
		if err := client.CommitUncommittedOffsets(ctx); err != nil {
			log.Print("could not commit: ", err)
		}
	}
}

func main() {
	log.Fatal(consume(context.Background(), "mail", os.Getenv("URGENT_TOPIC"), os.Getenv("BULK_TOPIC")))
}
