export const PACED_PROVIDER =
  'Topics, consumer groups, lag and waits are real, and measured on Apache Kafka. The email provider is a stand-in that takes a fixed time per mail and sends nothing.';
