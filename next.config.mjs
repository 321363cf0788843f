/** @type {import('next').NextConfig} */
const config = {
  // The launcher serves exported files, so no Next server runs beside the lab.
  // A plain `next build` leaves this unset and works with `next start`.
  output: process.env.KAFKA_LANES_EXPORT ? 'export' : undefined,
  agentRules: false,
  devIndicators: false,
  poweredByHeader: false,
  allowedDevOrigins: ['127.0.0.1'],
  // `npm run typecheck` does this; repeating it would only slow the first start.
  typescript: { ignoreBuildErrors: true },
  turbopack: {
    root: import.meta.dirname,
    rules: { '*': { condition: { query: '?raw' }, type: 'text' } },
  },
};

export default config;
