package main

import (
	"log"
	"maps"
	"sync"
	"time"
)

const (
	// So many mails may wait behind an earlier one with their key before a lane stops taking more.
	maxQueued = 100
	// After a failure this slow, the key's queued mails make way too, or they could fill the lane.
	slowFailure  = 5 * time.Second
	afterFailure = time.Second
)

// job returns no error once the mail's offset may be committed.
type job func(m *mail, mustMakeWay bool) (outcome, error)

// senders sends each key's mails in order and the keys side by side, and knows what may be committed.
type senders struct {
	sendsAtOnce int
	handle      job

	// changed, and its lock, guard all that follows.
	changed *sync.Cond
	// Each queue has one sender, which is at work on its first mail.
	queues     map[any][]*mail
	unfinished map[*mail]bool
	// nextOffsets and pastBegun are by partition. The second is one past the last mail that was begun.
	nextOffsets, pastBegun map[int32]int64
	isDraining             bool
}

func newSenders(sendsAtOnce int, handle job) *senders {
	return &senders{
		sendsAtOnce: sendsAtOnce,
		handle:      handle,
		changed:     sync.NewCond(&sync.Mutex{}),
		queues:      map[any][]*mail{},
		unfinished:  map[*mail]bool{},
		nextOffsets: map[int32]int64{},
		pastBegun:   map[int32]int64{},
	}
}

// lock returns the function that unlocks.
func (s *senders) lock() func() {
	s.changed.L.Lock()
	return s.changed.L.Unlock
}

func (s *senders) oldestAgeSeconds() float64 {
	defer s.lock()()
	var oldestMs int64
	for m := range s.unfinished {
		oldestMs = max(oldestMs, time.Now().UnixMilli()-m.createdAtMs)
	}
	return milliseconds(oldestMs).Seconds()
}

// waitForRoom waits for one change at most, and tells whether there is room.
func (s *senders) waitForRoom() bool {
	defer s.lock()()
	hasRoom := func() bool {
		return len(s.queues) < s.sendsAtOnce && len(s.unfinished)-len(s.queues) < maxQueued
	}
	if !hasRoom() {
		s.changed.Wait()
	}
	return hasRoom()
}

// pass lets the commits move past a mail that is another lane's.
func (s *senders) pass(m *mail) {
	defer s.lock()()
	s.nextOffsets[m.Partition] = m.Offset + 1
}

func (s *senders) add(m *mail) {
	defer s.lock()()
	s.nextOffsets[m.Partition], s.unfinished[m] = m.Offset+1, true
	// A mail without a key has no order to keep.
	var key any = m
	if m.Key != nil {
		key = string(m.Key)
	}
	if s.queues[key] = append(s.queues[key], m); len(s.queues[key]) == 1 {
		go s.sendInOrder(key)
	}
}

// commitPoints has the oldest unfinished offset of each partition, so no commit passes an open call.
func (s *senders) commitPoints() map[int32]int64 {
	defer s.lock()()
	return s.lockedCommitPoints()
}

func (s *senders) lockedCommitPoints() map[int32]int64 {
	points := maps.Clone(s.nextOffsets)
	for m := range s.unfinished {
		points[m.Partition] = min(m.Offset, points[m.Partition])
	}
	return points
}

// drain finishes all mail up to the last that was begun, forgets the rest, and returns the commit points.
func (s *senders) drain() map[int32]int64 {
	defer s.lock()()
	for len(s.queues) > 0 {
		s.isDraining = true
		s.changed.Wait()
	}
	points := s.lockedCommitPoints()
	clear(s.unfinished)
	clear(s.nextOffsets)
	clear(s.pastBegun)
	s.isDraining = false
	s.changed.Broadcast()
	return points
}

func (s *senders) sendInOrder(key any) {
	defer s.lock()()
	for makingWay := 0; len(s.queues[key]) > 0; {
		m := s.queues[key][0]
		if s.isDraining && m.Offset >= s.pastBegun[m.Partition] {
			break
		}
		s.pastBegun[m.Partition] = max(s.pastBegun[m.Partition], m.Offset+1)
		beganAt := time.Now()
		if o, isDone := s.handleUnlocked(m, makingWay > 0); isDone {
			delete(s.unfinished, m)
			s.queues[key] = s.queues[key][1:]
			if makingWay--; o != sent && time.Since(beganAt) > slowFailure {
				makingWay = len(s.queues[key])
			}
		} else if s.isDraining {
			break
		}
		s.changed.Broadcast()
	}
	delete(s.queues, key)
	s.changed.Broadcast()
}

func (s *senders) handleUnlocked(m *mail, mustMakeWay bool) (o outcome, isDone bool) {
	s.changed.L.Unlock()
	defer s.changed.L.Lock()
	o, err := s.handle(m, mustMakeWay)
	if err != nil {
		log.Printf("Mail %s is held, and will be handled again: %v", m.id, err)
		time.Sleep(afterFailure)
	}
	return o, err == nil
}
