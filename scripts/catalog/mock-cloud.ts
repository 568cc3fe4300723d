import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';

/** Stands in for every cloud, on loopback. It lets Azure's provider sign in, finds nothing else, and counts requests. */
export interface MockCloud {
  httpUrl: string;
  httpsHost: string;
  /** Makes a provider trust the mock and use it as its proxy, so that a request fails at once and is not retried. */
  environment: Record<string, string>;
  countRequests(): number;
  close(): void;
}

function azureEnvironment(url: string): object {
  return {
    name: 'AzureCloud',
    resourceManager: url,
    microsoftGraphResourceId: url,
    authentication: { loginEndpoint: url, audiences: [url], tenant: 'common', identityProvider: 'AAD' },
    suffixes: { keyVaultDns: 'vault.invalid', mhsmDns: 'hsm.invalid', storage: 'storage.invalid' },
  };
}

function azureToken(): object {
  const id = '00000000-0000-4000-8000-000000000000';
  const claims = Buffer.from(JSON.stringify({ oid: id, tid: id, appid: id })).toString('base64url');
  return { access_token: `e30.${claims}.unsigned`, token_type: 'Bearer', expires_in: 86_400 };
}

function createCertificate(directory: string): { keyFile: string; certificateFile: string } {
  const [keyFile, certificateFile] = [join(directory, 'mock.key'), join(directory, 'mock.crt')];
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=mock -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', keyFile, '-out', certificateFile], { stdio: 'pipe' });
  return { keyFile, certificateFile };
}

async function listen(server: http.Server): Promise<string> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export async function startMockCloud(directory: string): Promise<MockCloud> {
  let requests = 0;
  const respond: http.RequestListener = (request, response) => {
    const reply = (status: number, body: object): void => {
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    };
    if (request.url?.startsWith('/metadata/endpoints')) return reply(200, azureEnvironment(`https://${httpsHost}`));
    if (request.url?.endsWith('/oauth2/v2.0/token')) return reply(200, azureToken());
    requests++;
    return reply(404, { __type: 'ResourceNotFoundException', error: { code: 'NotFound', message: 'This is a mock.' } });
  };

  const { keyFile, certificateFile } = createCertificate(directory);
  const secure = https.createServer({ key: readFileSync(keyFile), cert: readFileSync(certificateFile) }, respond);
  const plain = http.createServer(respond).on('connect', (_request, socket) => {
    requests++;
    socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  const httpsHost = await listen(secure);
  const httpUrl = `http://${await listen(plain)}`;
  return {
    httpUrl,
    httpsHost,
    environment: { SSL_CERT_FILE: certificateFile, HTTP_PROXY: httpUrl, HTTPS_PROXY: httpUrl },
    countRequests: () => requests,
    close: () => [plain, secure].forEach((server) => server.close().closeAllConnections()),
  };
}
