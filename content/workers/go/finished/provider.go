package main

import (
	"bytes"
	"io"
	"log"
	"net/http"
	"strconv"
	"time"

	"golang.org/x/time/rate"
)

const (
	callTimeout = 10 * time.Second
	// Urgent mail has a share that bulk cannot use up. A twentieth is left for late timers.
	urgentShare = 0.25
	bulkShare   = 0.7
)

type mail struct {
	ID   string `json:"id"`
	Kind string `json:"kind"`
	body []byte
}

// provider calls the email provider, within its quota.
type provider struct {
	url          string
	client       *http.Client
	urgent, bulk *rate.Limiter
}

func newProvider(s settings) *provider {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 3 * roundSize
	return &provider{
		url:    s.providerURL,
		client: &http.Client{Timeout: callTimeout, Transport: transport},
		urgent: rate.NewLimiter(rate.Limit(s.callsPerSecond*urgentShare), 1),
		bulk:   rate.NewLimiter(rate.Limit(s.callsPerSecond*bulkShare), 1),
	}
}

// send returns the provider's status. A call that got no answer counts as 503.
func (p *provider) send(m mail) int {
	limiter := p.bulk
	if m.Kind == "urgent" {
		limiter = p.urgent
	}
	for {
		time.Sleep(limiter.Reserve().Delay())
		status, header, err := p.post(m)
		if err != nil {
			log.Printf("no answer for %s: %v", m.ID, err)
			return http.StatusServiceUnavailable
		}
		if status != http.StatusTooManyRequests {
			return status
		}
		// Being over the quota is no fault of this mail's, so it costs no try.
		seconds, _ := strconv.Atoi(header.Get("Retry-After"))
		time.Sleep(time.Duration(max(seconds, 1)) * time.Second)
	}
}

func (p *provider) post(m mail) (int, http.Header, error) {
	request, err := http.NewRequest(http.MethodPost, p.url, bytes.NewReader(m.body))
	if err != nil {
		return 0, nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	// A crash before the commit means a second call. The key tells the provider that it is one.
	request.Header.Set("Idempotency-Key", m.ID)
	response, err := p.client.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	// The status is all that matters, but only a body that is read frees its connection.
	_, _ = io.Copy(io.Discard, response.Body)
	return response.StatusCode, response.Header, nil
}
