import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shortLabels } from './labels';

function labels(addresses, terse = true) {
  const namings = addresses.map((address) => {
    const [, type, name] = /^((?:data\.)?[^.]+)\.(.*)$/s.exec(address);
    return { type, name, provider: type.replace('data.', '').split('_')[0] };
  });
  return shortLabels(namings, 25, terse);
}

test('what says nothing is dropped', () => {
  expect(labels(['aws_vpc.this', 'aws_route.nat', 'data.aws_subnet.app', 'null_resource.a'])).toEqual([
    'vpc',
    'route.nat',
    'data.subnet.app',
    'null_resource.a',
  ]);
});

test('with room, a label is the address', () => {
  expect(labels(['aws_vpc.this'], false)).toEqual(['aws_vpc.this']);
});

test('a Pulumi resource keeps its name first, and its type loses its package', () => {
  const bucket = { type: 'aws:s3:BucketNotification', provider: '', name: 'uploads' };
  expect([44, 24].flatMap((limit) => shortLabels([bucket], limit, true))).toEqual([
    'uploads (aws:s3:BucketNotification)',
    'uploads (BucketNotification)',
  ]);
});

test('a long type keeps its last words', () => {
  expect(labels(['aws_vpc_security_group_ingress_rule.lb_http'])).toEqual(['…ingress_rule.lb_http']);
});

test('a type is not cut to save a few characters', () => {
  expect(labels(['aws_route_table_association.private'])).toEqual(['route_table_association.private']);
});

test('a part is kept when it alone tells two apart', () => {
  const twins = ['aws_inbound_network_security_group_rule.web', 'aws_outbound_network_security_group_rule.web'];
  expect(labels(twins)).toEqual(twins);
  expect(labels(['aws_instance.web', 'google_instance.web'])).toEqual(['instance.web', 'google_instance.web']);
});

test('long keys keep the stretch where they differ', () => {
  const address = (team) => `aws_role.r["arn:aws:iam::123456789012:role/${team}/some/long/shared/ending"]`;
  const [billing, search] = labels([address('billing'), address('search')]);
  expect(billing).toContain('billing');
  expect(search).toContain('search');
  expect(billing.length).toBeLessThan(36);
});

test('different addresses never get the same label', () => {
  const word = fc.array(fc.constantFrom('aws', 'security', 'group', 'this', 'a'), { minLength: 1, maxLength: 9 });
  const address = fc.tuple(word, word).map(([type, name]) => `${type.join('_')}.${name.join('_')}`);
  fc.assert(
    fc.property(fc.uniqueArray(address, { maxLength: 12 }), (addresses) => {
      expect(new Set(labels(addresses)).size).toBe(addresses.length);
    }),
    { seed: 1 },
  );
});
