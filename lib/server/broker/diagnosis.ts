import { X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import type { Problem } from '../../lab/health';
import type { OutsideCluster } from '../config/outside-cluster';
import { causesOf, topicRefusalIn } from '../kafka/causes';
import type { Connection } from '../kafka/clients';
import { probeTls, TLS_ANSWERS } from '../kafka/tls-probe';
import { TOPIC_CONFIG } from '../kafka/topics';

/** By a pattern that matches the error's name, type, code or message. */
function knownProblems(cluster: OutsideCluster): Record<string, Problem> {
  const { connection, topicPrefix, replicationFactor } = cluster;
  const orPrefix = 'or set KAFKA_TOPIC_PREFIX to a prefix that it may use.';
  return {
    TOPIC_AUTHORIZATION_FAILED: {
      reason: `This user lacks a right on topics that start with “${topicPrefix}”.`,
      remedy: `Grant it Create, Write, Read and Delete on that prefix, ${orPrefix}`,
    },
    GROUP_AUTHORIZATION_FAILED: {
      reason: `This user lacks a right on consumer groups that start with “${topicPrefix}”.`,
      remedy: `Grant it Read and Delete on that prefix, ${orPrefix}`,
    },
    INVALID_REPLICATION_FACTOR: {
      reason: `The cluster has too few brokers for ${replicationFactor < 0 ? 'its default replication factor' : `a replication factor of ${replicationFactor}`}.`,
      remedy: 'Lower KAFKA_REPLICATION_FACTOR.',
    },
    NOT_ENOUGH_REPLICAS: {
      reason: 'The cluster wants more replicas in sync than the topic has.',
      remedy: 'Raise KAFKA_REPLICATION_FACTOR, or check that all the brokers are up.',
    },
    TOPIC_DELETION_DISABLED: {
      reason: 'The cluster does not allow topics to be deleted, so runs could not clear up.',
      remedy: 'Use a cluster with delete.topic.enable=true.',
    },
    'does not support the requested SASL mechanism|mechanism.*not supported': {
      reason: `The listener does not offer ${connection.sasl?.mechanism.toUpperCase()}.`,
      remedy: 'Set KAFKA_SASL_MECHANISM to one that it does.',
    },
    'not valid given the current SASL state': {
      reason: 'The listener takes no SASL login.',
      remedy: 'Unset the KAFKA_SASL settings, or use another port.',
    },
    SASLAuthentication: {
      reason: 'The cluster refused the user name or the password.',
      remedy:
        'Check KAFKA_SASL_USERNAME and KAFKA_SASL_PASSWORD. In .env, put a password with a # in quotes.',
    },
    ERR_TLS_CERT_ALTNAME_INVALID: {
      reason: 'The broker’s certificate is for another name.',
      remedy: 'Use the name on the certificate in KAFKA_BROKERS.',
    },
  };
}

const TOPIC_REMEDY = `If that is about replicas or the name, set KAFKA_REPLICATION_FACTOR or KAFKA_TOPIC_PREFIX. Otherwise ask the cluster’s owner to allow topics with ${TOPIC_CONFIG.map(({ name, value }) => `${name}=${value}`).join(' and ')}.`;

function clientRefusal(ssl: Connection['ssl']): Problem {
  if (typeof ssl !== 'object' || !ssl.cert) {
    return {
      reason: 'The listener asks for a client certificate.',
      remedy: 'Set KAFKA_TLS_CERT_FILE and KAFKA_TLS_KEY_FILE.',
    };
  }
  const { validTo } = new X509Certificate(ssl.cert);
  return Date.parse(validTo) < Date.now()
    ? {
        reason: `The listener rejected the client certificate, which expired on ${validTo}.`,
        remedy: 'Put a new one in KAFKA_TLS_CERT_FILE, and start the course again.',
      }
    : {
        reason: 'The listener rejected the client certificate.',
        remedy:
          'KAFKA_TLS_CERT_FILE needs one that an authority in the broker’s trust store has signed, followed by any intermediate certificates.',
      };
}

/** Null if the listener and the settings agree about TLS. Any of the seeds may be down. */
async function tlsMismatch({ brokers, ssl }: Connection): Promise<Problem | null> {
  const answers = await Promise.all(brokers.map((broker) => probeTls(broker, ssl)));
  const answer = TLS_ANSWERS.find((telling) => answers.includes(telling));
  if (answer === 'unreachable') return null;
  if (!ssl)
    return answer === 'plain'
      ? null
      : { reason: 'The listener expects TLS.', remedy: 'Set KAFKA_TLS=true.' };
  if (answer === 'refuses-client') return clientRefusal(ssl);
  if (answer === 'unknown-name') {
    return {
      reason: 'The listener does not serve the host name that it was asked for.',
      remedy: 'Use the name on the certificate in KAFKA_BROKERS.',
    };
  }
  if (answer === 'tls') return null;
  const orName = brokers.some((broker) => isIP(broker.split(':')[0] ?? ''))
    ? ' If a proxy there routes by host name, give that name in KAFKA_BROKERS, not an address.'
    : '';
  return {
    reason: 'The listener does not speak TLS.',
    remedy: `Set KAFKA_TLS=false, or use its TLS port.${orName}`,
  };
}

/** KafkaJS says "Closed connection" for most mistakes. This finds out which one it was. */
export async function diagnose(error: unknown, cluster: OutsideCluster): Promise<Problem> {
  const { brokers, sasl } = cluster.connection;
  const causes = causesOf(error);
  const all = causes.map(({ name, type, code, message }) => [name, type, code, message].join(' '));
  const said = (pattern: RegExp): boolean => pattern.test(all.join('\n'));

  for (const [pattern, problem] of Object.entries(knownProblems(cluster))) {
    if (said(new RegExp(pattern, 'i'))) return problem;
  }
  const topicRefusal = topicRefusalIn(error);
  if (topicRefusal) return { reason: topicRefusal, remedy: TOPIC_REMEDY };
  // An alert is the broker's verdict on this side, and is looked into below.
  if (causes.some(({ code }) => /^(?!.*ALERT).*(CERT|UNABLE_TO_VERIFY)/.test(String(code)))) {
    return {
      reason: 'The broker’s certificate is not trusted, or has expired.',
      remedy: 'Set KAFKA_TLS_CA_FILE to the PEM file of the authority that signed it.',
    };
  }
  if (
    said(/Closed connection|ECONNRESET|EPIPE|ERR_SSL|socket disconnected|wrong version|timed out/i)
  ) {
    const mismatch = await tlsMismatch(cluster.connection);
    if (mismatch) return mismatch;
    if (!sasl && said(/Closed connection|ECONNRESET/)) {
      return {
        reason: 'The broker closed the connection, as it does when it expects a SASL login.',
        remedy: 'Set KAFKA_SASL_MECHANISM, KAFKA_SASL_USERNAME and KAFKA_SASL_PASSWORD.',
      };
    }
  }
  if (said(/ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|Connection timeout/)) {
    const broker = causes.find((cause) => cause.broker)?.broker;
    return broker && !brokers.includes(broker)
      ? {
          reason: `The cluster answered, but then named its broker as ${broker}, which cannot be reached from here.`,
          remedy:
            'Correct advertised.listeners on the broker, or use a listener that is meant for this network.',
        }
      : {
          reason: `Nothing answers at ${brokers.join(', ')}.`,
          remedy: 'Check KAFKA_BROKERS, and that the cluster is up and reachable.',
        };
  }
  return {
    reason: `The cluster did not serve a test record: ${causes.at(-1)?.message ?? 'no answer'}`,
    remedy: 'Check the cluster’s own health and logs.',
  };
}
