/** A problem document from one of the platform's APIs. */
export class ApiProblem extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
  ) {
    super(detail);
  }
}

export class ApiClient {
  constructor(
    readonly url: string,
    readonly token?: string,
  ) {}

  get<Reply>(path: string): Promise<Reply> {
    return this.send(path, {});
  }

  post<Reply>(path: string, body: object, headers: Record<string, string> = {}): Promise<Reply> {
    const init = { method: 'POST', body: JSON.stringify(body) };
    return this.send(path, { ...headers, 'content-type': 'application/json' }, init);
  }

  private async send<Reply>(
    path: string,
    headers: Record<string, string>,
    init: RequestInit = {},
  ): Promise<Reply> {
    const response = await fetch(`${this.url}${path}`, {
      ...init,
      headers: this.token ? { ...headers, authorization: `Bearer ${this.token}` } : headers,
    });
    await throwIfProblem(response);
    return (await response.json()) as Reply;
  }
}

export async function throwIfProblem(response: Response): Promise<void> {
  if (response.ok) return;
  const { code, detail } = (await response.json()) as { code: string; detail: string };
  throw new ApiProblem(response.status, code, detail);
}
