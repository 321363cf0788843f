# `synonyms` are words that search takes for one another, in all their forms.
# `otherSubjects` are not taught, though their words occur. A search for one finds nothing.
# `pages` describes the tools and the pages that are not lessons. `aka` holds what a reader might call it.

synonyms:
  - [record, message, msg, event, mail, email, data]
  - [consumer, worker, reader, member, instance, pod, subscriber]
  - [producer, publisher, writer]
  - [broker, node, server]
  - [replica, replication, copy]
  - [quota, throttle]
  - [priority, prioritise, urgent, critical, vip]
  - [bulk, newsletter, campaign, marketing, blast]
  - [burst, spike, surge, peak, flood]
  - [order, sequence]
  - [handle, process, consume, consumption, read, receive]
  - [write, written, produce, publish, send, sent]
  - [repeat, duplicate, twice, again, redeliver, resend]
  - [lose, lost, loss, miss, drop, skip]
  - [crash, die, dead, died, kill, down]
  - [fail, failure, error, exception, throw]
  - [stuck, block, stall, hang, stop, frozen]
  - [slow, delay, late, wait]
  - [add, increase, grow, raise, expand, scale]
  - [reduce, decrease, shrink, fewer, lower]
  - [remove, delete, purge]
  - [choose, chosen, pick, select, decide, determine]
  - [count, number, many]
  - [several, multiple, many, two]
  - [one, single]
  - [different, differ, another, separate]
  - [uneven, unbalanced, imbalance, skew, lopsided]
  - [spread, distribute, balance, divide, split]
  - [parallel, concurrent, simultaneous, async]
  - [throughput, speed, faster, performance]
  - [keep, kept, preserve, maintain, guarantee, ensure, promise]
  - [prevent, avoid]
  - [cost, price, downside, drawback, disadvantage, tradeoff, expensive]
  - [alert, alarm, monitor, detect]
  - [setting, config, configuration, option]
  - [store, save, persist]
  - [idle, unused, spare, wasted]
  - [no, not, never, without, nothing]
  - [go, golang]
  - [database, db, sql]
  - [max, maximum, limit, cap]
  - [min, minimum]
  - [change, alter, modify, update]
  - [last, latest, newest]
  - [start, begin, beginning]
  - [extra, more, additional]
  - [across, between]
  - [customer, tenant, account, user]
  - [constant, endless, infinite, forever, frequent, loop]
  - [create, insert]
  - [whole, all, every, everything, entire]
  - [net, dotnet]
  - [expire, expiry]
  - [policy, strategy]
  - ['null', undefined, nil, none]
  - [malformed, corrupt, invalid, unparseable]
  - [mislabel, misroute]
  - [avro, protobuf]
  - [ack, acknowledge]
  - [old, existing, earlier, previous]
  - [calculate, compute, formula, measure]
  - [modulo, mod, remainder]

otherSubjects: [Kafka Connect, Kafka Streams]

pages:
  - href: /#lessons
    title: All lessons
    text: The course in order, with your progress in each lesson.
    aka: [home, table of contents, syllabus]
  - href: /#paths
    title: Short paths
    text: What to read first if you have an incident, have an interview, or are new to Kafka.
    aka: [where to start, beginner]
  - href: /exercises#start
    title: Check your own worker
    text: Write a starter in TypeScript, Python, Go or Java, and have your own program graded on real Kafka.
    aka:
      [
        kafka-lanes check,
        kafka-lanes new,
        checker,
        grader,
        homework,
        kata,
        coding challenge,
        hands-on,
        starter,
      ]
  - href: /exercises/finished
    title: Finished workers
    text: A worker that passes all six exercises, in TypeScript, Python, Go and Java.
    aka: [solutions, reference implementation, sample code]
  - href: /tools/keys
    title: Key workbench
    text: Paste your keys, or a CSV with counts. See which partition each goes to under each client’s hash, which are hot, and which move when the topic grows.
    aka:
      - partition calculator
      - murmur2 hash calculator
      - key distribution checker
      - find hot keys
      - kcat or console consumer output
  - href: /tools/design
    title: Design tool
    text: Enter your urgent and bulk traffic. Get the topics, partitions and workers that it needs, run the design on Kafka, and export a design note, or a project with retries, replay, metrics and alerts.
    aka:
      [
        capacity calculator,
        sizing calculator,
        capacity planner,
        design document,
        load test,
        starter code,
        rollout plan,
      ]
  - href: /lessons/design-your-own#defend-it
    title: Interview drill
    text: Answer a system design question aloud against the clock, then check it against a model answer and its follow-ups.
    aka: [mock interview, interview questions, interview preparation]
  - href: /summary
    title: Summary
    text: The whole course on one page, to print. It has the decision table, the formulas and the 30-second answers.
    aka: [cheat sheet, cheatsheet, recap, quick reference, TLDR, PDF]
  - href: /glossary
    title: Glossary
    text: Each term with its definition, its other names and its settings in Java, KafkaJS and librdkafka.
    aka: [terminology, vocabulary, dictionary]
  - href: /review
    title: Review
    text: Answer the cards that are due, or practise any that you have seen.
    aka: [flashcards, flash cards, quiz, self-test, practice, spaced repetition, revision]
  - href: /review#progress
    title: Your progress
    text: The cards, tasks and guesses that you have done in each lesson. Reset a lesson here, or undo a reset.
    aka: [reset progress, start over, score, clear my answers]
  - href: /review#transfer
    title: Take it with you
    text: Export or import your progress, or download the cards as a deck for Anki.
    aka: [backup, back up, restore, sync devices, move to another browser or computer]
