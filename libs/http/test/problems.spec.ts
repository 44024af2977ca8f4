import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { Body, Controller, Get, Param, Post, RawBody } from '@nestjs/common';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { Test } from '@nestjs/testing';
import pg from 'pg';
import { configureHttp, createHttpAdapter, TextField } from '#libs/http';
import { createLog } from '#libs/runtime';
import { applicationOptions } from '#libs/service';
import { freePort } from '#test/ports';
import { expectProblem } from '#test/problem';

class Note {
  @TextField(10)
  text!: string;
}

@Controller('notes')
class Notes {
  @Post()
  echo(@Body() note: Note, @RawBody() bytes: Buffer) {
    return { text: note.text, raw: bytes.toString() };
  }

  @Get('stored')
  async stored() {
    await new pg.Client({ host: '127.0.0.1', port: await freePort() }).connect();
  }

  @Get(':id')
  fail(@Param('id') id: string) {
    throw new Error(`secret ${id}`);
  }
}

let app: NestFastifyApplication;
let url: string;

beforeAll(async () => {
  const log = createLog('test', 'silent');
  const module = await Test.createTestingModule({ controllers: [Notes] }).compile();
  app = module.createNestApplication<NestFastifyApplication>(
    createHttpAdapter(0),
    applicationOptions(log),
  );
  configureHttp(app, log);
  await app.listen(0, '127.0.0.1');
  url = await app.getUrl();
});
afterAll(() => app.close());

function post(body: string | Buffer, type = 'application/json') {
  return fetch(`${url}/notes`, { method: 'POST', headers: { 'content-type': type }, body });
}

it('takes JSON with a charset or a byte order mark, and keeps its bytes', async () => {
  const raw = '\uFEFF{ "text" :\t"印 😀" }';

  expect(await (await post(raw, 'Application/JSON; charset=UTF-8')).json()).toEqual({
    text: '印 😀',
    raw,
  });
});

it.each([
  ['is cut short', '{"text":', 400, 'invalid_json', 'not JSON'],
  [
    'is in GBK',
    Buffer.from('{"text":"\xd3\xa1\xcb\xa2\xb5\xea"}', 'latin1'),
    400,
    'invalid_json',
    'UTF-8',
  ],
  ['lacks a comma', '{"text":1 2}', 400, 'invalid_json', 'UTF-8 at position 10.'],
  ['has a bare secret', '{"text":secret}', 400, 'invalid_json', 'is not JSON in UTF-8.'],
  ['is a list', '[]', 400, 'invalid_json', 'JSON object'],
  ['is null', 'null', 400, 'invalid_json', 'JSON object'],
  ['is empty', '', 400, 'invalid_request', 'text is required'],
  ['has a NUL', '{"text":"a\\u0000"}', 400, 'invalid_text', 'text contains a NUL'],
  ['has half an emoji', '{"text":"\\ud83d"}', 400, 'invalid_text', 'surrogate'],
  ['sets a prototype', '{"text":"a","__proto__":{}}', 400, 'invalid_request', '__proto__ is not'],
  ['has a constructor', '{"text":{"constructor":1}}', 400, 'invalid_request', 'text.constructor'],
  [
    'is deep',
    `{"text":${'['.repeat(30_000)}${']'.repeat(30_000)}}`,
    400,
    'body_too_deep',
    '8 levels',
  ],
  ['is large', `{"text":"${'a'.repeat(70_000)}"}`, 413, 'body_too_large', '65536 bytes'],
])('refuses a body that %s', async (_case, body, status, code, cause) => {
  await expectProblem(post(body), status, code, cause);
});

it('refuses a form, plain text and no body', async () => {
  for (const type of ['application/x-www-form-urlencoded', 'text/plain']) {
    await expectProblem(post('text=a', type), 415, 'unsupported_media_type', 'application/json');
  }
  await expectProblem(
    fetch(`${url}/notes`, { method: 'POST' }),
    400,
    'invalid_request',
    'text is required',
  );
});

it.each([
  ['/nothing', 404, 'route_not_found', 'GET /nothing'],
  ['/notes/%E0%A4%A', 400, 'invalid_url', 'percent-escape'],
  [`/notes/${'a'.repeat(201)}`, 400, 'invalid_url', 'over 200 characters'],
  ['/notes/a%00', 400, 'invalid_text', '"id" contains a NUL'],
  ['/notes/a?q=1&q=%00', 400, 'invalid_text', '"q" contains a NUL'],
  [`/notes/a?q=${'a'.repeat(17_000)}`, 431, 'headers_too_large', '16 KiB'],
])('refuses a bad URL: %#', async (path, status, code, cause) => {
  await expectProblem(fetch(`${url}${path}`), status, code, cause);
});

it('refuses what is not HTTP', async () => {
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  socket.write('hello\r\n\r\n');

  expect(await text(socket)).toMatch(/^HTTP\/1.1 400 .*"code":"malformed_request"/s);
});

it('asks for the request again while the database is away', async () => {
  await expectProblem(fetch(`${url}/notes/stored`), 503, 'service_unavailable');
});

it('keeps the cause of its own failure to itself', async () => {
  const response = await fetch(`${url}/notes/a`);

  expect(await response.clone().text()).not.toContain('secret');
  await expectProblem(response, 500, 'internal_error');
});
