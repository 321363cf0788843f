package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"

	"github.com/twmb/franz-go/pkg/kgo"
)

// An id goes into an HTTP header and a log line, which take nothing else.
var idPattern = regexp.MustCompile(`^[!-~]{1,300}$`)

type fields = map[string]any

// mail is a record, with what its value and its headers say about it.
type mail struct {
	*kgo.Record
	// isReadable tells whether the value is a JSON object.
	isReadable  bool
	id          string
	kind        kind
	createdAtMs int64
	// tries counts the calls that have failed so far.
	tries          int64
	dueAtMs        int64
	failingSinceMs int64
}

// asID returns "" for anything that cannot be an id.
func asID(value any) string {
	if text, _ := value.(string); idPattern.MatchString(text) {
		return text
	}
	return ""
}

func kindIn(label any) kind {
	if label == string(urgent) {
		return urgent
	}
	return bulk
}

func header(record *kgo.Record, key string) string {
	for _, each := range record.Headers {
		if each.Key == key {
			return string(each.Value)
		}
	}
	return ""
}

func readMail(l lane, record *kgo.Record) *mail {
	number := func(key string) int64 {
		value, _ := strconv.ParseUint(header(record, key), 10, 50)
		return int64(value)
	}
	var values fields
	// Mail from a producer that gives no id is known by where it was first stored.
	position := fmt.Sprintf("%s/%d/%d", l.Topic, record.Partition, record.Offset)
	m := &mail{Record: record, kind: l.kind}
	m.isReadable = json.Unmarshal(record.Value, &values) == nil && values != nil
	m.id = cmp.Or(asID(values["id"]), asID(header(record, "id")), position)
	m.createdAtMs = cmp.Or(number("createdAtMs"), record.Timestamp.UnixMilli())
	if l.name == "shared" {
		m.kind = kindIn(values["kind"])
	}
	if l.isRetry {
		m.kind = kindIn(header(record, "kind"))
		m.tries, m.dueAtMs, m.failingSinceMs = number("tries"), number("dueAtMs"), number("failingSinceMs")
	}
	return m
}
