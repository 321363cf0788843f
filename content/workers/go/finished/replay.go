package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
)

const mailsPerReplayBatch = 500

// unreplayed has, by partition, the start and the end of what is parked now and has not been replayed.
func unreplayed(ctx context.Context, admin *kadm.Client, topic, group string) (map[int32]kgo.Offset, map[int32]int64, error) {
	commits, noCommits := admin.FetchOffsets(ctx, group)
	if errors.Is(noCommits, kerr.GroupIDNotFound) {
		noCommits = nil
	}
	starts, noStarts := admin.ListStartOffsets(ctx, topic)
	ends, noEnds := admin.ListEndOffsets(ctx, topic)
	from, to := map[int32]kgo.Offset{}, map[int32]int64{}
	for partition, end := range ends[topic] {
		if offset := max(starts[topic][partition].Offset, commits[topic][partition].At); offset < end.Offset {
			from[partition], to[partition] = kgo.NewOffset().At(offset), end.Offset
		}
	}
	return from, to, cmp.Or(noCommits, noStarts, noEnds, commits.Error(), starts.Error(), ends.Error())
}

// replay puts each parked mail back in its lane, once, and returns how many there were.
func replay(ctx context.Context, s settings) (count int, err error) {
	client, err := newClient(s)
	if err != nil {
		return 0, err
	}
	defer client.Close()
	admin, group := kadm.NewClient(client), s.Bulk.Group+".replay"
	// Mail that is parked again meanwhile lies past these ends, or the replay might never finish.
	starts, ends, err := unreplayed(ctx, admin, s.DeadLetterTopic, group)
	if err != nil || len(ends) == 0 {
		return 0, err
	}
	consumer, err := newClient(s, kgo.ConsumePartitions(map[string]map[int32]kgo.Offset{s.DeadLetterTopic: starts}))
	if err != nil {
		return 0, err
	}
	defer consumer.Close()

	for len(ends) > 0 {
		fetches := consumer.PollRecords(ctx, mailsPerReplayBatch)
		var copies []*kgo.Record
		var done kadm.Offsets
		fetches.EachRecord(func(r *kgo.Record) {
			if r.Offset < ends[r.Partition] {
				topic := s.of(kindIn(header(r, "kind"))).Topic
				copies = append(copies, &kgo.Record{Topic: topic, Key: r.Key, Value: r.Value, Headers: r.Headers})
				done.AddOffset(r.Topic, r.Partition, r.Offset+1, -1)
			}
			if r.Offset+1 >= ends[r.Partition] {
				delete(ends, r.Partition)
			}
		})
		if err := cmp.Or(fetches.Err(), client.ProduceSync(ctx, copies...).FirstErr()); err != nil {
			return count, err
		}
		count += len(copies)
		if err := admin.CommitAllOffsets(ctx, group, done); err != nil {
			return count, err
		}
	}
	return count, nil
}
