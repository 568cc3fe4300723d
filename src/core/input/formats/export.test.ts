import { expect, it } from 'vitest';
import { appendToBody, withDataElement, writeDataElement, writePublicFiles } from './export';

it('leaves the examples and lessons out of an export', () => {
  const bare = '<html><body><div></div></body></html>';
  const page = appendToBody(bare, writePublicFiles({ 'examples/a/plan.json': 'e30=' }));
  const data = writeDataElement(1, 'AAAA');
  expect(withDataElement(page, data)).toBe(appendToBody(bare, data));
});
