import { spawn, type ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import { Client, credentials } from '@grpc/grpc-js';
import type { Root } from 'protobufjs';
import { messagesOf, methodOf, type Calls, type ProtocolVersion } from './protocol';

const HANDSHAKE_ENVIRONMENT = {
  // A public constant, by which a provider knows that it was not started by accident.
  TF_PLUGIN_MAGIC_COOKIE: 'd602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2',
  PLUGIN_PROTOCOL_VERSIONS: '5,6',
};

const asIs = (bytes: Buffer): Buffer => bytes;

/** One running provider binary, and the gRPC connection to it. */
export class PluginProcess {
  private readonly messages: Root;

  private constructor(
    private readonly child: ChildProcess,
    private readonly client: Client,
    private readonly version: ProtocolVersion,
  ) {
    this.messages = messagesOf(version);
  }

  static async start(binary: string, environment: Record<string, string>): Promise<PluginProcess> {
    const child = spawn(binary, {
      env: { ...environment, ...HANDSHAKE_ENVIRONMENT },
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const handshake = await new Promise<string>((resolve, reject) => {
      createInterface(child.stdout).once('line', resolve);
      child.once('error', reject);
      child.once('exit', () => reject(new Error(`${binary} exited before its handshake. Is it a provider?`)));
    });
    const [, protocol, , socket] = handshake.split('|');
    if (protocol !== '5' && protocol !== '6') {
      child.kill('SIGKILL');
      throw new Error(`${binary} does not speak version 5 or 6 of the plugin protocol. It said: ${handshake}`);
    }
    const client = new Client(`unix:${socket}`, credentials.createInsecure(), {
      'grpc.max_receive_message_length': -1,
      'grpc.enable_retries': 0,
      'grpc.enable_channelz': 0,
    });
    // A provider that prints blocks once nobody takes its output.
    client
      .makeServerStreamRequest('/plugin.GRPCStdio/StreamStdio', asIs, asIs, Buffer.alloc(0))
      .on('error', () => {})
      .resume();
    return new PluginProcess(child, client, protocol);
  }

  call<Name extends keyof Calls>(
    name: Name,
    request: Calls[Name]['request'],
    timeoutSeconds: number,
  ): Promise<Calls[Name]['response']> {
    return new Promise((resolve, reject) => {
      this.client.makeUnaryRequest(
        methodOf(this.version, name),
        (message: object) => Buffer.from(this.messages.lookupType(`${name}Request`).encode(message).finish()),
        (bytes) => this.messages.lookupType(`${name}Response`).decode(bytes) as unknown as Calls[Name]['response'],
        request,
        { deadline: Date.now() + timeoutSeconds * 1000 },
        (error, response) => (response ? resolve(response) : reject(error)),
      );
    });
  }

  stop(): void {
    this.client.close();
    this.child.kill('SIGKILL');
  }
}
