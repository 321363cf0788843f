// Worker sends urgent and bulk mail from Kafka, each kind in a lane of its own.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"
)

func work(ctx context.Context, s settings) error {
	q := newQuota(s.Quota)
	h, err := newHandler(s, q)
	if err != nil {
		return err
	}
	defer h.producer.Close()
	go serveMetrics()

	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, os.Interrupt)
	defer stop()
	var lanes sync.WaitGroup
	for _, l := range s.lanes() {
		lanes.Go(func() { newLaneReader(l, s, h, q).run(ctx) })
	}
	lanes.Wait()
	return nil
}

// send queues the mails on standard input, which has one JSON object on each line.
func send(ctx context.Context, s settings, k kind) error {
	input, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	var mails []fields
	for index, line := range bytes.Split(bytes.TrimPrefix(input, []byte("\ufeff")), []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		decoder := json.NewDecoder(bytes.NewReader(line))
		// A large whole number would lose digits as a float.
		decoder.UseNumber()
		var m fields
		if !json.Valid(line) || decoder.Decode(&m) != nil {
			return fmt.Errorf("line %d is not a JSON object, so nothing was sent", index+1)
		}
		mails = append(mails, m)
	}
	m, err := newMailer(s)
	if err != nil {
		return err
	}
	defer m.close()
	if err := m.sendAll(ctx, k, mails); err != nil {
		return err
	}
	log.Printf("Queued %d as %s mail.", len(mails), k)
	return nil
}

func run(ctx context.Context, command string) error {
	s, err := readSettings()
	if err != nil {
		return err
	}
	switch command {
	case "":
		return work(ctx, s)
	case "send urgent":
		return send(ctx, s, urgent)
	case "send bulk":
		return send(ctx, s, bulk)
	case "replay":
		count, err := replay(ctx, s)
		log.Printf("Replayed %d.", count)
		return err
	}
	return errors.New("give no argument to run the worker, or: send urgent | send bulk | replay")
}

func main() {
	if err := run(context.Background(), strings.Join(os.Args[1:], " ")); err != nil {
		log.Fatal(err)
	}
}
