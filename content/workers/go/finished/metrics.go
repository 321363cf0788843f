package main

import (
	"cmp"
	"log"
	"net"
	"net/http"
	"os"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

type outcome string

const (
	sent    outcome = "sent"
	retried outcome = "retried"
	parked  outcome = "parked"
	expired outcome = "expired"
)

var (
	outcomes = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "mail_outcomes_total",
		Help: "Mails that a lane has finished with.",
	}, []string{"lane", "outcome"})
	partitionsOwned = promauto.NewGaugeVec(prometheus.GaugeOpts{
		Name: "mail_partitions_owned",
		Help: "Partitions that this copy reads in a lane.",
	}, []string{"lane"})
)

func registerLane(name string, oldestAgeSeconds func() float64) {
	// Prometheus misses the first rise of a counter that it has not seen at zero.
	for _, o := range []outcome{sent, retried, parked, expired} {
		outcomes.WithLabelValues(name, string(o))
	}
	partitionsOwned.WithLabelValues(name)
	promauto.NewGaugeFunc(prometheus.GaugeOpts{
		Name:        "mail_oldest_unsent_age_seconds",
		Help:        "Age of the oldest mail that a lane has taken and not finished.",
		ConstLabels: prometheus.Labels{"lane": name},
	}, oldestAgeSeconds)
}

// serveMetrics lets mail go on without metrics if the port is taken, as by a second copy on this machine.
func serveMetrics() {
	host, port := cmp.Or(os.Getenv("METRICS_HOST"), "127.0.0.1"), cmp.Or(os.Getenv("METRICS_PORT"), "9464")
	log.Print("No metrics are served: ", http.ListenAndServe(net.JoinHostPort(host, port), promhttp.Handler()))
}
