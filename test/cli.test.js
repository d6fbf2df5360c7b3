import { expect, test } from 'vitest';
import { project } from './harness.js';

test('an unknown command or flag gets a suggestion', () => {
  const p = project();
  expect(p.run('analyse')).toMatchObject({ status: 2, stderr: expect.stringContaining('Did you mean analyze?') });
  expect(p.run('analyze', '--jsn')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean --json?'),
  });
});
