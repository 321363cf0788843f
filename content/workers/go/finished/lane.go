package main

import (
	"context"
	"log"
	"maps"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
)

const (
	commitEvery   = time.Second
	commitTimeout = 10 * time.Second
	restartAfter  = 2 * time.Second
)

// laneReader reads one topic, in a group of its own.
type laneReader struct {
	lane     lane
	settings settings
	quota    *quota
	senders  *senders
	// commitMutex keeps an older commit from following the last one before a rebalance.
	commitMutex sync.Mutex
	committed   map[int32]int64
}

func newLaneReader(l lane, s settings, h *handler, q *quota) *laneReader {
	r := &laneReader{lane: l, settings: s, quota: q}
	r.senders = newSenders(l.SendsAtOnce, func(m *mail, mustMakeWay bool) (outcome, error) {
		o, err := h.handle(l, m, mustMakeWay)
		if err == nil {
			outcomes.WithLabelValues(l.name, string(o)).Inc()
		}
		return o, err
	})
	registerLane(l.name, r.senders.oldestAgeSeconds)
	return r
}

// run goes on until ctx ends. A lane that fails starts again, and the others go on.
func (r *laneReader) run(ctx context.Context) {
	for {
		err := r.read(ctx)
		if ctx.Err() != nil {
			return
		}
		log.Printf("The %s lane, on %s, will start again: %v", r.lane.name, r.lane.Topic, err)
		time.Sleep(restartAfter)
	}
}

func (r *laneReader) read(ctx context.Context) error {
	client, err := newClient(r.settings,
		kgo.ConsumerGroup(r.lane.Group),
		kgo.ConsumeTopics(r.lane.Topic),
		kgo.DisableAutoCommit(),
		// With this balancer every partition is revoked at once, which letGo relies on.
		kgo.Balancers(kgo.RangeBalancer()),
		// No partition moves between a poll and the moment that the senders have its mail.
		kgo.BlockRebalanceOnPoll(),
		kgo.OnPartitionsAssigned(r.takeShare),
		kgo.OnPartitionsRevoked(r.letGo),
		kgo.OnPartitionsLost(r.letGo),
		// A killed copy holds its partitions for this long. By default a broker allows no less.
		kgo.SessionTimeout(6*time.Second),
		kgo.HeartbeatInterval(time.Second),
		// A rebalance has to wait for the open calls.
		kgo.RebalanceTimeout(max(time.Minute, 3*milliseconds(r.settings.CallTimeoutMs))),
		kgo.FetchMaxWait(500*time.Millisecond),
	)
	if err != nil {
		return err
	}
	defer client.CloseAllowingRebalance()
	// The client would wait for a missing topic without saying so.
	if _, err := r.partitionCount(ctx, client); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go r.keepCommitting(ctx, client)

	for ctx.Err() == nil {
		if !r.senders.waitForRoom() {
			continue
		}
		fetches := client.PollRecords(ctx, 1)
		fetches.EachRecord(r.take)
		client.AllowRebalance()
		if err := fetches.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (r *laneReader) take(record *kgo.Record) {
	if m := readMail(r.lane, record); r.lane.isRetry && m.kind != r.lane.kind {
		r.senders.pass(m)
	} else {
		r.senders.add(m)
	}
}

func (r *laneReader) partitionCount(ctx context.Context, client *kgo.Client) (int, error) {
	topics, err := kadm.NewClient(client).ListTopics(ctx, r.lane.Topic)
	if err != nil {
		return 0, err
	}
	return len(topics[r.lane.Topic].Partitions), topics.Error()
}

func (r *laneReader) takeShare(ctx context.Context, client *kgo.Client, owned map[string][]int32) {
	ownedCount := len(owned[r.lane.Topic])
	partitionsOwned.WithLabelValues(r.lane.name).Set(float64(ownedCount))
	if r.lane.isRetry {
		return
	}
	if count, err := r.partitionCount(ctx, client); err != nil {
		log.Printf("The %s lane keeps its old part of the quota: %v", r.lane.name, err)
	} else {
		r.quota.own(r.lane.kind, ownedCount, count)
	}
}

// letGo finishes and commits the open calls, so that the partitions' next owner repeats none.
func (r *laneReader) letGo(_ context.Context, client *kgo.Client, _ map[string][]int32) {
	r.commit(client, r.senders.drain)
	partitionsOwned.WithLabelValues(r.lane.name).Set(0)
}

func (r *laneReader) keepCommitting(ctx context.Context, client *kgo.Client) {
	for ctx.Err() == nil {
		r.commit(client, r.senders.commitPoints)
		time.Sleep(commitEvery)
	}
}

func (r *laneReader) commit(client *kgo.Client, readPoints func() map[int32]int64) {
	r.commitMutex.Lock()
	defer r.commitMutex.Unlock()
	points := readPoints()
	if len(points) == 0 || maps.Equal(points, r.committed) {
		return
	}
	var finished []*kgo.Record
	for partition, offset := range points {
		finished = append(finished, &kgo.Record{Topic: r.lane.Topic, Partition: partition, Offset: offset - 1, LeaderEpoch: -1})
	}
	ctx, cancel := context.WithTimeout(context.Background(), commitTimeout)
	defer cancel()
	if err := client.CommitRecords(ctx, finished...); err != nil {
		log.Printf("The %s lane could not commit: %v", r.lane.name, err)
		return
	}
	r.committed = points
}
