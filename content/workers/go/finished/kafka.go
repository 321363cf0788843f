package main

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"
)

// readTLS returns nil if the environment asks for no TLS.
func readTLS() (*tls.Config, error) {
	caFile, certFile := os.Getenv("KAFKA_TLS_CA_FILE"), os.Getenv("KAFKA_TLS_CERT_FILE")
	choice := strings.ToLower(cmp.Or(os.Getenv("KAFKA_TLS"), "false"))
	if choice != "true" && choice != "false" {
		return nil, errors.New("KAFKA_TLS must be true or false")
	}
	if choice == "false" && caFile == "" && certFile == "" {
		return nil, nil
	}
	config := &tls.Config{}
	if caFile != "" {
		authority, err := os.ReadFile(caFile)
		if err != nil {
			return nil, err
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(authority) {
			return nil, errors.New("KAFKA_TLS_CA_FILE holds no certificate in PEM")
		}
	}
	if certFile != "" {
		certificate, err := tls.LoadX509KeyPair(certFile, os.Getenv("KAFKA_TLS_KEY_FILE"))
		if err != nil {
			return nil, err
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return config, nil
}

func readSASL() ([]sasl.Mechanism, error) {
	name := strings.ToLower(os.Getenv("KAFKA_SASL_MECHANISM"))
	if name == "" {
		return nil, nil
	}
	user, noUser := required("KAFKA_SASL_USERNAME")
	password, noPassword := required("KAFKA_SASL_PASSWORD")
	mechanism, isKnown := map[string]sasl.Mechanism{
		"plain":         plain.Auth{User: user, Pass: password}.AsMechanism(),
		"scram-sha-256": scram.Auth{User: user, Pass: password}.AsSha256Mechanism(),
		"scram-sha-512": scram.Auth{User: user, Pass: password}.AsSha512Mechanism(),
	}[name]
	if !isKnown {
		return nil, errors.New("KAFKA_SASL_MECHANISM must be plain, scram-sha-256 or scram-sha-512")
	}
	return []sasl.Mechanism{mechanism}, errors.Join(noUser, noPassword)
}

// newClient connects with TLS and SASL as the environment asks.
func newClient(s settings, options ...kgo.Opt) (*kgo.Client, error) {
	brokers, noBrokers := required("KAFKA_BROKERS")
	tlsConfig, badTLS := readTLS()
	mechanisms, badSASL := readSASL()
	if err := errors.Join(noBrokers, badTLS, badSASL); err != nil {
		return nil, err
	}
	return kgo.NewClient(append([]kgo.Opt{
		kgo.SeedBrokers(strings.Fields(strings.ReplaceAll(brokers, ",", " "))...),
		kgo.ClientID(cmp.Or(os.Getenv("WORKER_ID"), s.Service)),
		kgo.DialTLSConfig(tlsConfig),
		kgo.SASL(mechanisms...),
		kgo.WithLogger(kgo.BasicLogger(os.Stderr, kgo.LogLevelWarn, nil)),
		kgo.RecordDeliveryTimeout(30 * time.Second),
		// With no hasher of its own this is murmur2, which places a key as Java's clients do.
		kgo.RecordPartitioner(kgo.StickyKeyPartitioner(nil)),
		// The default is snappy, which a consumer that you still run may not read.
		kgo.ProducerBatchCompression(kgo.NoCompression()),
	}, options...)...)
}
