import { fromJson, type JsonValue, type Message, toJson } from '@bufbuild/protobuf';
import { Body, Controller, HttpCode, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { type CallContract, PrintAgent, PrintAgentService, Refusal } from '#libs/contracts';
import { Problem } from '#libs/http';
import { Bus, type StoreCaller } from '#libs/messaging';
import { messageOf } from '#libs/runtime';
import { AgentsOnly, CurrentAgent } from './agent.guard.js';

type StoreCall = CallContract<Message, Message, 'store-call'>;

const CALLS = new Map<string, StoreCall>(
  PrintAgentService.methods.map(({ name, localName }) => [
    name,
    PrintAgent[localName as keyof typeof PrintAgent],
  ]),
);

/** A handler's refusal comes with 200, so that an agent cannot take a proxy's error for one. */
type CallReply = { response: JsonValue } | { refusal: Refusal };

/** Hands a call to the same handler that it would have reached through the leaf node. */
@Controller('v1/agent/calls')
@AgentsOnly()
@ApiExcludeController()
export class CallsController {
  constructor(private readonly bus: Bus) {}

  @Post(':method')
  @HttpCode(200)
  async call(
    @CurrentAgent() { accountKey }: StoreCaller,
    @Param('method') method: string,
    @Body() body: unknown,
  ): Promise<CallReply> {
    const contract = CALLS.get(method);
    if (!contract) {
      const detail = `An agent's calls are ${[...CALLS.keys()].join(', ')}.`;
      throw new Problem(404, 'unknown_method', detail);
    }
    const answer = await this.bus.relay(accountKey, contract, readRequest(contract, body));
    return answer instanceof Refusal
      ? { refusal: answer }
      : { response: toJson(contract.response, answer) };
  }
}

function readRequest(contract: StoreCall, body: unknown): Message {
  try {
    // As in protobuf's binary form, what a newer agent has added is passed over.
    return fromJson(contract.request, (body ?? {}) as JsonValue, {
      ignoreUnknownFields: true,
    });
  } catch (error) {
    throw new Problem(400, 'invalid_request', `${messageOf(error)}.`);
  }
}
