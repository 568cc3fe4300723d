import { status, type ServiceError } from '@grpc/grpc-js';
import { decode, encode } from '@msgpack/msgpack';
import { withDefaults } from '../objects';
import { readFields, type Field } from '../schema';
import { differsAt, dottedPath, type Step, type Value, type ValueObject } from '../values';
import { PluginProcess } from './process';
import {
  SEVERITY_ERROR,
  type Calls,
  type WireBlock,
  type WireDiagnostic,
  type WirePath,
  type WireValue,
} from './protocol';

const START_TIMEOUT_SECONDS = 300;
const CALL_TIMEOUT_SECONDS = 30;
const CLAIMED_ENGINE_VERSION = '1.11.0';

export interface Complaint {
  path: string;
  message: string;
}

export interface Plan {
  planned: ValueObject;
  replacePaths: string[];
  cloudRequests: number;
}

export interface Refusal {
  error: string;
  /** Trying again would be costly: the provider crashed or hung, or the type's allowance is spent. */
  fatal?: boolean;
}

/** What measuring needs of a provider, for one resource type. */
export interface ResourceType {
  fields: Field[];
  validate(config: ValueObject): Promise<Complaint[]>;
  plan(prior: ValueObject | null, proposed: ValueObject, config: ValueObject): Promise<Plan | Refusal>;
}

export interface Launch {
  binary: string;
  environment: Record<string, string>;
  config: ValueObject;
  countCloudRequests(): number;
}

const toWire = (value: Value): WireValue => ({ msgpack: encode(value, { maxDepth: 1000 }) });

const toSteps = (path: WirePath | null): Step[] =>
  (path?.steps ?? []).map((step) =>
    step.selector === 'name' ? step.name : { element: step.selector === 'key' ? step.key : step.index },
  );

const toComplaints = (diagnostics: WireDiagnostic[]): Complaint[] =>
  diagnostics
    .filter(({ severity }) => severity === SEVERITY_ERROR)
    .map(({ attribute, summary, detail }) => ({
      path: dottedPath(toSteps(attribute)),
      message: `${summary} ${detail}`.trim(),
    }));

/** A configured provider that outlives its process: made-up values make some resources panic. */
export class Provider {
  restarts = 0;

  private constructor(
    private readonly launch: Launch,
    private readonly config: ValueObject,
    private readonly schemas: Record<string, { block: WireBlock }>,
    private process: PluginProcess,
  ) {}

  static async start(launch: Launch): Promise<Provider> {
    const process = await PluginProcess.start(launch.binary, launch.environment);
    try {
      const schema = await process.call('GetSchema', {}, START_TIMEOUT_SECONDS);
      const config = withDefaults(readFields(schema.provider.block), launch.config);
      const provider = new Provider(launch, config, schema.resources, process);
      await provider.configure();
      return provider;
    } catch (error) {
      process.stop();
      throw error;
    }
  }

  get typeNames(): string[] {
    return Object.keys(this.schemas).sort();
  }

  resourceType(type: string): ResourceType {
    const schema = this.schemas[type];
    if (!schema) throw new Error(`The provider has no resource type ${type}.`);
    return {
      fields: readFields(schema.block),
      validate: (config) => this.validate(type, config),
      plan: (prior, proposed, config) => this.plan(type, prior, proposed, config),
    };
  }

  stop(): void {
    this.process.stop();
  }

  private async configure(): Promise<void> {
    const request = { terraformVersion: CLAIMED_ENGINE_VERSION, config: toWire(this.config) };
    const { diagnostics } = await this.process.call('Configure', request, START_TIMEOUT_SECONDS);
    const [complaint] = toComplaints(diagnostics);
    if (complaint) throw new Error(`The provider refused its configuration: ${complaint.message}`);
  }

  private async validate(type: string, config: ValueObject): Promise<Complaint[]> {
    const response = await this.callOrRestart('ValidateResourceTypeConfig', { type, config: toWire(config) });
    return 'error' in response ? [] : toComplaints(response.diagnostics);
  }

  private async plan(
    type: string,
    prior: ValueObject | null,
    proposed: ValueObject,
    config: ValueObject,
  ): Promise<Plan | Refusal> {
    const requestsBefore = this.launch.countCloudRequests();
    const response = await this.callOrRestart('PlanResourceChange', {
      type,
      prior: toWire(prior),
      proposed: toWire(proposed),
      config: toWire(config),
    });
    if ('error' in response) return response;
    const [complaint] = toComplaints(response.diagnostics);
    if (complaint || !response.planned) return { error: complaint?.message ?? 'no planned state' };

    const planned = decode(response.planned.msgpack) as ValueObject;
    const paths = response.requiresReplace
      .map(toSteps)
      // The engines, too, disregard a path whose value stays the same.
      .filter((steps) => differsAt(prior, planned, steps))
      .map(dottedPath);
    // The older plugin SDK adds `id` to every replacement.
    const causes = paths.filter((path) => path !== 'id');
    return {
      planned,
      replacePaths: [...new Set(causes.length > 0 ? causes : paths)],
      cloudRequests: this.launch.countCloudRequests() - requestsBefore,
    };
  }

  private async callOrRestart<Name extends keyof Calls>(
    name: Name,
    request: Calls[Name]['request'],
  ): Promise<Calls[Name]['response'] | Refusal> {
    try {
      return await this.process.call(name, request, CALL_TIMEOUT_SECONDS);
    } catch (error) {
      const { code, message } = error as ServiceError;
      if (code === status.UNKNOWN) return { error: message };
      this.restarts++;
      this.process.stop();
      this.process = await PluginProcess.start(this.launch.binary, this.launch.environment);
      await this.configure();
      return { error: code === status.DEADLINE_EXCEEDED ? 'the provider hung' : 'the provider crashed', fatal: true };
    }
  }
}
