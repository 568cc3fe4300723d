import protobuf from 'protobufjs';

export type ProtocolVersion = '5' | '6';

/** The field numbers of the provider plugin protocol, for the four calls that measuring needs. */
const definition = (version: ProtocolVersion): string => `
  syntax = "proto3";
  message Value { bytes msgpack = 1; }
  message Step { oneof selector { string name = 1; string key = 2; int32 index = 3; } }
  message Path { repeated Step steps = 1; }
  message Diagnostic { int32 severity = 1; string summary = 2; string detail = 3; Path attribute = 4; }

  message Attribute {
    string name = 1; bytes type = 2; bool required = 4; bool optional = 5; bool computed = 6;
    ${version === '5' ? 'bool writeOnly = 10;' : 'NestedType nestedType = 10; bool writeOnly = 11;'}
  }
  message NestedType { repeated Attribute attributes = 1; int32 nesting = 3; }
  message NestedBlock { string name = 1; Block block = 2; int32 nesting = 3; int32 minItems = 4; }
  message Block { repeated Attribute attributes = 2; repeated NestedBlock blocks = 3; }
  message Schema { Block block = 2; }

  message GetSchemaRequest {}
  message GetSchemaResponse { Schema provider = 1; map<string, Schema> resources = 2; }
  message ConfigureRequest { string terraformVersion = 1; Value config = 2; }
  message ConfigureResponse { repeated Diagnostic diagnostics = 1; }
  message ValidateResourceTypeConfigRequest { string type = 1; Value config = 2; }
  message ValidateResourceTypeConfigResponse { repeated Diagnostic diagnostics = 1; }
  message PlanResourceChangeRequest { string type = 1; Value prior = 2; Value proposed = 3; Value config = 4; }
  message PlanResourceChangeResponse {
    Value planned = 1; repeated Path requiresReplace = 2; repeated Diagnostic diagnostics = 4;
  }
`;

export const messagesOf = (version: ProtocolVersion): protobuf.Root => protobuf.parse(definition(version)).root;

const NAMES_IN_VERSION_6: Record<keyof Calls, string> = {
  GetSchema: 'GetProviderSchema',
  Configure: 'ConfigureProvider',
  ValidateResourceTypeConfig: 'ValidateResourceConfig',
  PlanResourceChange: 'PlanResourceChange',
};

export const methodOf = (version: ProtocolVersion, name: keyof Calls): string =>
  `/tfplugin${version}.Provider/${version === '5' ? name : NAMES_IN_VERSION_6[name]}`;

export const SEVERITY_ERROR = 1;

export interface WireValue {
  msgpack: Uint8Array;
}

export interface WirePath {
  steps: { selector: 'name' | 'key' | 'index'; name: string; key: string; index: number }[];
}

export interface WireDiagnostic {
  severity: number;
  summary: string;
  detail: string;
  attribute: WirePath | null;
}

export interface WireAttribute {
  name: string;
  type: Uint8Array;
  nestedType?: { attributes: WireAttribute[]; nesting: number } | null;
  required: boolean;
  optional: boolean;
  computed: boolean;
  writeOnly: boolean;
}

export interface WireBlock {
  attributes: WireAttribute[];
  blocks: { name: string; block: WireBlock; nesting: number; minItems: number }[];
}

export interface Calls {
  GetSchema: {
    request: Record<string, never>;
    response: { provider: { block: WireBlock }; resources: Record<string, { block: WireBlock }> };
  };
  Configure: {
    request: { terraformVersion: string; config: WireValue };
    response: { diagnostics: WireDiagnostic[] };
  };
  ValidateResourceTypeConfig: {
    request: { type: string; config: WireValue };
    response: { diagnostics: WireDiagnostic[] };
  };
  PlanResourceChange: {
    request: { type: string; prior: WireValue; proposed: WireValue; config: WireValue };
    response: { planned: WireValue | null; requiresReplace: WirePath[]; diagnostics: WireDiagnostic[] };
  };
}
