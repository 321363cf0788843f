// Worker sends urgent and bulk mail from Kafka, each kind in a lane of its own.
package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/twmb/franz-go/pkg/kgo"
	"golang.org/x/sync/errgroup"
)

func run() error {
	s, err := readSettings()
	if err != nil {
		return err
	}
	producer, err := kgo.NewClient(kgo.SeedBrokers(s.brokers...), kgo.ClientID(s.workerID))
	if err != nil {
		return err
	}
	defer producer.Close()
	h := &handler{settings: s, provider: newProvider(s), producer: producer}

	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()
	// A worker with a dead lane looks healthy, so the other lanes stop with it.
	lanes, ctx := errgroup.WithContext(ctx)
	for name, topic := range map[string]string{"urgent": s.urgentTopic, "bulk": s.bulkTopic, "retry": s.retryTopic} {
		lanes.Go(func() error { return runLane(ctx, name, topic, h) })
	}
	return lanes.Wait()
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}
