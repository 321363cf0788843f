# A lesson's first use of a term, or of one of its `also` forms, opens its definition.
# `see` is the section that teaches it. `except` lists lessons where the word means something else.

- term: acks
  definition: How much a producer waits for before it counts a write as done. 0 is nothing, 1 is the leader, and all is every replica in the in-sync set.
  see: /lessons/replication#what-stored-means
- term: assigner
  definition: The code that decides which member of a consumer group owns which partition. One member runs it for the whole group.
  see: /lessons/choosing-a-design#three-ways-to-rearrange-the-workers
- term: at least once
  definition: Committing only after the work has succeeded. A crash in between repeats the work, and none is lost.
  see: /lessons/commits-and-failures#four-policies
- term: at most once
  definition: Committing before the work is done. A crash in between loses the work, and none is repeated.
  see: /lessons/commits-and-failures#four-policies
- term: backlog
  definition: Records that are in a topic and have not been handled yet. Only spare capacity shrinks one.
  see: /lessons/partition-count#enough-to-keep-up-and-to-catch-up
- term: broker
  also: [brokers]
  definition: A Kafka server. It stores partitions, and serves producers and consumers.
  see: /lessons/partitioned-log#a-list-that-only-grows
- term: bucket priority
  definition: Setting aside some partitions of one topic for each priority, with a custom partitioner and assigner.
  see: /lessons/choosing-a-design#three-ways-to-rearrange-the-workers
- term: commit
  also: [commits, committed, committing]
  definition: To save a group’s place in a partition on the broker, as the offset of the next record to read.
  see: /lessons/consumer-groups#how-the-next-owner-knows-where-to-start
- term: compound key
  definition: A key made of several ids, such as user and session. It keeps each combination in order, and nothing wider.
  see: /lessons/ordering#three-sizes-of-order
- term: consumer
  also: [consumers]
  definition: A program that reads records from a topic. A worker usually has one; with weights or strict priority, it has one for each topic.
  see: /lessons/partitioned-log#a-list-that-only-grows
- term: consumer group
  also: [consumer groups, group id]
  definition: The consumers that share a group id. Each partition goes to one of them, and the group has one committed offset for it.
  see: /lessons/consumer-groups#one-owner-for-each-partition
- term: controller
  definition: The part of a cluster that watches the brokers, and picks a new leader when one fails.
  see: /lessons/replication#leaders-and-followers
- term: dead-letter topic
  also: [dead letters]
  definition: An ordinary topic in which a worker parks records that keep failing, so that it can move on without losing them.
  see: /lessons/commits-and-failures#when-the-send-fails
- term: event loop
  definition: The one thread on which a Node process runs its JavaScript. While any handler computes, all the others wait.
  see: /lessons/when-lanes-fail#one-event-loop
- term: head-of-line blocking
  definition: Waiting behind everything that is ahead in a queue, however urgent you are.
  see: /lessons/priority-lanes#why-the-reset-waits
- term: heartbeat
  also: [heartbeats]
  definition: A consumer’s regular message that it is still alive. Without one, its group gives its partitions to others.
  see: /lessons/choosing-a-design#three-ways-to-rearrange-the-workers
- term: hot key
  definition: A key with so much of the traffic that its partition falls behind. More partitions do not cool it.
  see: /lessons/keys#when-one-key-is-busy
- term: idempotency key
  definition: An id that stays the same each time a request is repeated, so that its receiver can ignore the repeats.
  see: /lessons/commits-and-failures#closing-the-gap
- term: in-sync set
  definition: A partition’s leader, and the followers that are keeping up with it. Kafka’s tools call it the ISR.
  see: /lessons/replication#leaders-and-followers
- term: key
  also: [keys]
  except: [partitioned-log, commits-and-failures]
  definition: Optional bytes on a record that pick its partition. Within one topic, records with one key share a partition and keep their order, while the partition count stays the same.
  see: /lessons/keys#the-producer-decides
- term: lag
  definition: A partition’s end offset minus a group’s committed offset. It counts records, not time.
  see: /lessons/consumer-groups#three-ways-to-be-behind
- term: lane
  also: [lanes]
  definition: A topic and a consumer group that serve one priority. The word is this course’s, not Kafka’s.
  see: /lessons/priority-lanes#give-urgent-mail-its-own-lane
- term: leader
  except: [choosing-a-design, when-lanes-fail]
  definition: The replica of a partition that takes its writes. A consumer group also has a leader, the member that runs the assigner.
  see: /lessons/replication#leaders-and-followers
- term: offset
  also: [offsets]
  definition: A record’s number within its partition, counted from 0.
  see: /lessons/partitioned-log#a-list-that-only-grows
- term: p99
  definition: The wait that 99 in 100 stay under. p50 is the median.
  see: /lessons/design-your-own#get-the-numbers-first
- term: partition
  also: [partitions]
  definition: One of the logs that make up a topic. Records are added only at its end, and order holds only within it.
  see: /lessons/partitioned-log#one-name-several-logs
- term: partitioner
  definition: The function in a producer that picks each record’s partition.
  see: /lessons/keys#the-producer-decides
- term: poison record
  definition: A record that fails however often it is tried. It blocks its partition until it is skipped or parked.
  see: /lessons/commits-and-failures#when-the-send-fails
- term: position
  also: [cursor]
  definition: The offset that a consumer will read next. Committing saves it on the broker.
  see: /lessons/partitioned-log#a-list-that-only-grows
- term: producer
  also: [producers]
  definition: A program that writes records to a topic.
  see: /lessons/partitioned-log#a-list-that-only-grows
- term: quota
  definition: Here, the number of calls a second that the email provider allows.
  see: /lessons/when-lanes-fail#one-quota
- term: rebalance
  also: [rebalances]
  definition: The pause in which a consumer group shares out its partitions again, after a member joins or leaves.
  see: /lessons/consumer-groups#one-owner-for-each-partition
- term: record
  also: [records]
  definition: One entry in a partition, also called a message. It has a value, and may have a key and headers.
  see: /lessons/partitioned-log#a-list-that-only-grows
- term: replica
  also: [replicas]
  definition: One copy of a partition, on one broker. Replicas add safety, not parallelism.
  see: /lessons/replication#leaders-and-followers
- term: replication factor
  definition: How many replicas each partition of a topic has, the leader included.
  see: /lessons/replication#leaders-and-followers
- term: retention
  definition: The age or size at which Kafka deletes old records, whether or not they have been read.
  see: /lessons/partitioned-log#a-list-that-only-grows
- term: round robin
  definition: Dealing records to the partitions in turn.
  see: /lessons/keys#no-key-or-your-own-rule
- term: share group
  also: [share groups]
  definition: A newer kind of group whose members share partitions and acknowledge single records. It gives no priority.
  see: /lessons/consumer-groups#past-the-cap
- term: starvation
  also: [starve, starves]
  definition: Getting no capacity at all, for as long as more urgent work keeps coming.
  see: /lessons/choosing-a-design#urgent-mail-first-always
- term: strict priority
  definition: Handling bulk work only while no urgent work waits.
  see: /lessons/choosing-a-design#urgent-mail-first-always
- term: topic
  also: [topics]
  definition: A named set of partitions, which producers write to and consumers read.
  see: /lessons/partitioned-log#one-name-several-logs
- term: weighted shares
  definition: Serving each priority in turn, in a fixed ratio. An empty one lends its turn to the others.
  see: /lessons/choosing-a-design#three-ways-to-rearrange-the-workers
