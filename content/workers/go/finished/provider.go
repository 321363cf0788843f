package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"
)

type verdict int

const (
	later verdict = iota
	accepted
	never
	overQuota
)

type answer struct {
	verdict verdict
	// detail is for the log, and for the dead letter.
	detail     string
	retryAfter time.Duration
}

type provider struct {
	url    string
	client *http.Client
}

func newProvider(s settings) (*provider, error) {
	url, err := required("PROVIDER_URL")
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = s.Urgent.SendsAtOnce + s.Bulk.SendsAtOnce
	return &provider{url, &http.Client{
		Timeout:   milliseconds(s.CallTimeoutMs),
		Transport: transport,
		// A redirect would turn the POST into a GET, whose 200 says nothing about the mail.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, err
}

func verdictOn(status int) verdict {
	switch {
	case status >= 200 && status < 300:
		return accepted
	case status == http.StatusTooManyRequests:
		return overQuota
	case status == 400 || status == 413 || status == 422:
		return never
	}
	// A 401 or a 404 is no fault of this mail's, and is mended by mending the settings.
	return later
}

// call is where your provider's call goes.
func (p *provider) call(m *mail) answer {
	request, err := http.NewRequest(http.MethodPost, p.url, bytes.NewReader(m.Value))
	if err != nil {
		return answer{verdict: later, detail: err.Error()}
	}
	request.Header.Set("Content-Type", "application/json")
	// A crash before the commit means a second call. The key tells the provider that it is one.
	request.Header.Set("Idempotency-Key", m.id)
	response, err := p.client.Do(request)
	if err != nil {
		return answer{verdict: later, detail: "no answer: " + err.Error()}
	}
	defer response.Body.Close()
	// The status is all that matters, but only a body that is read frees its connection.
	_, _ = io.Copy(io.Discard, response.Body)
	seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
	detail := fmt.Sprint("status ", response.StatusCode)
	return answer{verdictOn(response.StatusCode), detail, time.Duration(max(seconds, 1)) * time.Second}
}
