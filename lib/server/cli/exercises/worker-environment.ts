/** The course's own settings, which hold its access code and an outside cluster's credentials. */
const COURSE_SETTING = /^(KAFKA_(LANES_|SASL_|TLS|TOPIC_PREFIX$|REPLICATION_FACTOR$)|PASS_SECRET$)/;
/** Under `npm start` these describe the clone, and would mislead a worker's own npm. */
const ABOUT_THE_CLONE =
  /^npm_(package_|lifecycle_|config_(local_|global_)?prefix$|config_globalconfig$)/;

/** The reader's own environment, so that their tools are found, without anything of the course's. */
export function workerEnvironment(own: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const kept = Object.entries(own).filter(
    ([name]) => !COURSE_SETTING.test(name) && !ABOUT_THE_CLONE.test(name),
  );
  // The provider is on this machine, where no proxy could reach it.
  const noProxy = [own.no_proxy ?? own.NO_PROXY, '127.0.0.1'].filter(Boolean).join();
  return {
    // Python holds back what it prints to a pipe, and a kill would then lose it.
    PYTHONUNBUFFERED: '1',
    ...Object.fromEntries(kept),
    NO_PROXY: noProxy,
    no_proxy: noProxy,
  } as unknown as NodeJS.ProcessEnv;
}
