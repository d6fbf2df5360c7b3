import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/**/*.test.js'], exclude: ['test/fixtures/**'], testTimeout: 120_000 },
});
