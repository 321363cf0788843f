/** Every JVM reads these, and the last even overrides its command line. */
const OPTION_VARIABLES = ['JAVA_TOOL_OPTIONS', 'JDK_JAVA_OPTIONS', '_JAVA_OPTIONS'];
const OPTION = /(?:[^\s"']|"[^"]*"|'[^']*')+/g;
/** What some processors, networks and temporary folders need before any JVM runs on them. */
const FOR_THE_MACHINE = /^["']?-(?:XX:Use(?:SVE|AVX)=|Djava\.net\.prefer|Djava\.io\.tmpdir=)/;

/**
 * The environment for Kafka's JVMs. A collector, a heap size or an agent's port that the user chose
 * for other programs would stop them from starting. Maven, which may need a proxy, keeps them all.
 */
export function javaEnvironment(
  environment: Partial<NodeJS.ProcessEnv> = process.env,
): NodeJS.ProcessEnv {
  const kept = OPTION_VARIABLES.map((name) => {
    const options = environment[name]?.match(OPTION) ?? [];
    return [name, options.filter((option) => FOR_THE_MACHINE.test(option)).join(' ') || undefined];
  });
  return { ...environment, ...Object.fromEntries(kept) } as NodeJS.ProcessEnv;
}

/** The same for a worker, which gets none of the course's secrets. */
export function bareJavaEnvironment(own: Record<string, string> = {}): NodeJS.ProcessEnv {
  const names = ['PATH', 'LANG', 'LC_ALL', ...OPTION_VARIABLES];
  return javaEnvironment({
    ...Object.fromEntries(names.map((name) => [name, process.env[name]])),
    ...own,
  });
}
