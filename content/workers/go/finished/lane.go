package main

import (
	"context"
	"log"

	"github.com/twmb/franz-go/pkg/kgo"
	"golang.org/x/sync/errgroup"
)

// roundSize is the most calls that a lane has open, and the most mails that a crash repeats.
const roundSize = 16

// runLane reads one topic in a group of its own, until ctx ends.
func runLane(ctx context.Context, name, topic string, h *handler) error {
	client, err := kgo.NewClient(
		kgo.SeedBrokers(h.settings.brokers...),
		kgo.ClientID(h.settings.workerID),
		kgo.ConsumerGroup(h.settings.groupPrefix+"-"+name),
		kgo.ConsumeTopics(topic),
		kgo.DisableAutoCommit(),
		// No partition moves to another copy between a poll and its commit.
		kgo.BlockRebalanceOnPoll(),
	)
	if err != nil {
		return err
	}
	defer client.CloseAllowingRebalance()

	for ctx.Err() == nil {
		fetches := client.PollRecords(ctx, roundSize)
		fetches.EachError(func(_ string, _ int32, err error) {
			if ctx.Err() == nil {
				log.Printf("the %s lane could not fetch: %v", name, err)
			}
		})
		records := fetches.Records()
		if err := handleRound(records, h); err != nil {
			return err
		}
		// A round that was begun is committed even when the worker is stopping.
		if err := client.CommitRecords(context.WithoutCancel(ctx), records...); err != nil {
			log.Printf("the %s lane could not commit: %v", name, err)
		}
		client.AllowRebalance()
	}
	return nil
}

// handleRound sends each recipient's mails in order, and the recipients side by side.
func handleRound(records []*kgo.Record, h *handler) error {
	byRecipient := map[string][]*kgo.Record{}
	for _, record := range records {
		byRecipient[string(record.Key)] = append(byRecipient[string(record.Key)], record)
	}
	var chains errgroup.Group
	for _, own := range byRecipient {
		chains.Go(func() error {
			for _, record := range own {
				if err := h.handle(record); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return chains.Wait()
}
