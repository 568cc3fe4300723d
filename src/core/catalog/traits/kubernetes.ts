import type { TraitTable } from './table';

export const KUBERNETES_TRAITS: TraitTable = {
  families: [
    [
      /^kubernetes_/,
      {
        name: 'metadata.name',
        unique: ['metadata.name', 'metadata.namespace'],
        livesIn: { 'metadata.namespace': 'kubernetes_namespace' },
      },
    ],
    [/^kubernetes_(deployment|stateful_set|daemon_?set|service|ingress|pod)$/, { serves: true }],
    // These patch an object that something else owns, or keep its name inside a document.
    [/^kubernetes_(manifest|labels|annotations|env|node_taint|.*_data)$/, { unique: [] }],
  ],
  types: {
    helm_release: { serves: true, unique: ['name', 'namespace'], livesIn: { namespace: 'kubernetes_namespace' } },
    kubernetes_namespace: { data: 'everything in it' },
    kubernetes_persistent_volume: { data: 'its contents', refusesWhileHeld: true },
    kubernetes_persistent_volume_claim: { data: 'its contents', refusesWhileHeld: true },
  },
};
