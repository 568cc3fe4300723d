import { describe, expect, it } from 'vitest';
import { readInterfaces } from './declarations';
import type { KnownType } from './known-types';
import { matchProperties } from './match-properties';
import { matchTypes } from './match-types';
import type { Resource } from './resources';

function resource(token: string, inputs: string[], aliases: string[] = []): Resource {
  return { token, aliases, inputs: new Map(inputs.map((name) => [name, undefined])), interfaces: new Map() };
}

const known = (type: string, forcing: string[]): KnownType => ({ type, measured: true, forcing, paths: forcing });

function typesOf(versions: Resource[][], types: KnownType[]): Record<string, string> {
  return Object.fromEntries([...matchTypes(versions, types)].map(([token, match]) => [token, match.known.type]));
}

describe('matchTypes', () => {
  const SERVER = 'acme:farm/server:Server';

  it('takes the type that is spelt like the token only if the properties agree', () => {
    const types = [known('acme_farm_server', ['image', 'zone'])];
    expect(typesOf([[resource(SERVER, ['image', 'zone'])]], types)).toEqual({ [SERVER]: 'acme_farm_server' });
    expect(typesOf([[resource(SERVER, ['engine'])]], types)).toEqual({});
  });

  it('chooses among like names by their properties, and leaves a tie unmapped', () => {
    const versions = [[resource(SERVER, ['engine'])]];
    const database = known('acme_sql_server', ['engine']);
    expect(typesOf(versions, [known('acme_web_server', ['image']), database])).toEqual({ [SERVER]: database.type });
    expect(typesOf(versions, [known('acme_web_server', ['engine']), database])).toEqual({});
  });

  it('follows aliases, and never matches a removed token by likeness', () => {
    const current = [resource(SERVER, ['image'], ['acme:barn/server:Server'])];
    const old = [resource('acme:shed/disk:Disk', ['size'])];
    expect(typesOf([current, old], [known('acme_farm_server', ['image']), known('acme_new_disk', ['size'])])).toEqual({
      [SERVER]: 'acme_farm_server',
      'acme:barn/server:Server': 'acme_farm_server',
    });
  });
});

describe('matchProperties', () => {
  it('lists only the names that spelling does not give, at any depth', () => {
    const interfaces = readInterfaces(
      [
        'export interface ServerArgs {',
        '    name?: pulumi.Input<string>;',
        '    ipv6Policies: pulumi.Input<string[]>;',
        '    disks: pulumi.Input<pulumi.Input<inputs.farm.ServerDisk>[]>;',
        '}',
        'export declare namespace farm {',
        '    interface ServerDisk {',
        '        labels?: pulumi.Input<{',
        '            zone: string;',
        '        }>;',
        '        pool: pulumi.Input<string>;',
        '    }',
        '}',
      ].join('\n'),
    );
    const server = { ...resource('acme:farm/server:Server', []), inputs: interfaces.get('ServerArgs')!, interfaces };
    const type = known('acme_farm_server', ['server_name', 'ipv6_policy', 'disk.pool_id', 'disk.zone']);
    expect(matchProperties(server, type)).toEqual({
      renamed: { name: 'server_name', 'disks.pool': 'pool_id' },
      unreached: ['disk.zone'],
    });
  });

  it('does not guess between two arguments', () => {
    const match = matchProperties(resource('acme:farm/cow:Cow', ['barn']), known('acme_cow', ['barn_id', 'barn_name']));
    expect(match).toEqual({ renamed: {}, unreached: ['barn_id', 'barn_name'] });
  });
});
