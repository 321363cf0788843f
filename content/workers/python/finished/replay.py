"""Puts each parked mail back in its lane, once."""

from confluent_kafka import Consumer, KafkaException, Message, TopicPartition

from kafka_clients import Record, Writer, connection
from mail import header, headers_of
from settings import Settings

TIMEOUT_SECONDS = 30
MAILS_PER_BATCH = 500


def _back_in_lane(settings: Settings, parked: Message) -> Record:
    if error := parked.error():
        raise KafkaException(error)
    lane = settings.urgent if header(parked, "kind") == "urgent" else settings.bulk
    return Record(lane.topic, parked.key(), parked.value(), headers_of(parked))


def replay(settings: Settings) -> int:
    """Returns how many mails there were."""
    topic, writer, count = settings.dead_letter_topic, Writer(settings), 0
    group = f"{settings.bulk.group}.replay"
    consumer = Consumer(
        {**connection(settings), "group.id": group, "enable.auto.commit": False}
    )
    try:
        metadata = consumer.list_topics(topic, TIMEOUT_SECONDS).topics[topic]
        if metadata.error:
            raise KafkaException(metadata.error)
        partitions = [TopicPartition(topic, number) for number in metadata.partitions]
        # Mail that is parked again lies past these ends, or the replay might never end.
        ranges = [
            (commit, *consumer.get_watermark_offsets(commit, TIMEOUT_SECONDS))
            for commit in consumer.committed(partitions, TIMEOUT_SECONDS)
        ]
        for commit, start, end in ranges:
            offset = max(start, commit.offset)
            consumer.assign([TopicPartition(topic, commit.partition, offset)])
            while offset < end:
                batch = consumer.consume(min(MAILS_PER_BATCH, end - offset), 1)
                writer.write([_back_in_lane(settings, parked) for parked in batch])
                if batch:
                    consumer.commit(message=batch[-1], asynchronous=False)
                    offset, count = (batch[-1].offset() or 0) + 1, count + len(batch)
        return count
    finally:
        consumer.close()
