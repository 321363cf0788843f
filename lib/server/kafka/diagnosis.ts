import { once } from 'node:events';
import { connect } from 'node:tls';
import type { Problem } from '../../lab/health';
import type { OutsideCluster } from '../config/outside-cluster';
import { causesOf, errorTypesIn } from './causes';

const HANDSHAKE_DEADLINE_MS = 2_000;

/** Sends no credentials, and trusts nothing that it hears. */
async function speaksTls(broker: string): Promise<boolean> {
  const [host, port] = broker.split(':');
  const socket = connect({ host, port: Number(port), rejectUnauthorized: false });
  try {
    await once(socket, 'secureConnect', { signal: AbortSignal.timeout(HANDSHAKE_DEADLINE_MS) });
    return true;
  } catch {
    return false;
  } finally {
    socket.on('error', () => undefined).destroy();
  }
}

function refusals({ topicPrefix, replicationFactor }: OutsideCluster): Record<string, Problem> {
  const noDeleting = {
    reason: 'The cluster does not allow topics to be deleted, so runs could not clear up.',
    remedy: 'Use a cluster with delete.topic.enable=true.',
  };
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
    TOPIC_DELETION_DISABLED: noDeleting,
    // What a broker says instead, to the old request version that KafkaJS speaks.
    INVALID_REQUEST: noDeleting,
  };
}

/** KafkaJS says "Closed connection" for most mistakes. This finds out which one it was. */
export async function diagnose(error: unknown, cluster: OutsideCluster): Promise<Problem> {
  const { brokers, ssl, sasl } = cluster.connection;
  const causes = causesOf(error);
  const all = causes.map(({ name, code, message }) => `${name} ${code} ${message}`).join('\n');
  const said = (pattern: RegExp): boolean => pattern.test(all);

  const refusal = errorTypesIn(error)
    .map((type) => refusals(cluster)[type])
    .find(Boolean);
  if (refusal) return refusal;
  if (said(/does not support the requested SASL mechanism|mechanism.*not supported/i)) {
    return {
      reason: `The listener does not offer ${sasl?.mechanism.toUpperCase()}.`,
      remedy: 'Set KAFKA_SASL_MECHANISM to one that it does.',
    };
  }
  if (said(/not valid given the current SASL state/)) {
    return {
      reason: 'The listener takes no SASL login.',
      remedy: 'Unset the KAFKA_SASL settings, or use another port.',
    };
  }
  if (said(/SASLAuthentication/)) {
    return {
      reason: 'The cluster refused the user name or the password.',
      remedy:
        'Check KAFKA_SASL_USERNAME and KAFKA_SASL_PASSWORD. In .env, put a password with a # in quotes.',
    };
  }
  if (said(/ERR_TLS_CERT_ALTNAME_INVALID/)) {
    return {
      reason: 'The broker’s certificate is for another name.',
      remedy: 'Use the name on the certificate in KAFKA_BROKERS.',
    };
  }
  if (said(/CERT_|_CERT|UNABLE_TO_VERIFY/)) {
    return {
      reason: 'The broker’s certificate is not trusted, or has expired.',
      remedy: 'Set KAFKA_TLS_CA_FILE to the PEM file of the authority that signed it.',
    };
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
  if (said(/Closed connection|ECONNRESET|socket disconnected|wrong version number|timed out/i)) {
    const wantsTls = await speaksTls(brokers[0] ?? '');
    if (wantsTls && !ssl)
      return { reason: 'The listener expects TLS.', remedy: 'Set KAFKA_TLS=true.' };
    if (!wantsTls && ssl)
      return {
        reason: 'The listener does not speak TLS.',
        remedy: 'Set KAFKA_TLS=false, or use its TLS port.',
      };
    if (!sasl && said(/Closed connection|ECONNRESET/)) {
      return {
        reason: 'The broker closed the connection, as it does when it expects a SASL login.',
        remedy: 'Set KAFKA_SASL_MECHANISM, KAFKA_SASL_USERNAME and KAFKA_SASL_PASSWORD.',
      };
    }
  }
  return {
    reason: `The cluster did not serve a test record: ${causes.at(-1)?.message ?? 'no answer'}`,
    remedy: 'Check the cluster’s own health and logs.',
  };
}
