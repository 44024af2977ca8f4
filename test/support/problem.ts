/** Asserts an RFC 9457 problem document whose detail names the cause. */
export async function expectProblem(
  pending: Response | Promise<Response>,
  status: number,
  code: string,
  cause = '',
): Promise<void> {
  const response = await pending;
  expect(await response.json()).toMatchObject({
    type: 'about:blank',
    title: expect.any(String),
    status,
    code,
    detail: expect.stringContaining(cause),
  });
  expect(response.status).toBe(status);
  expect(response.headers.get('content-type')).toMatch(/^application\/problem\+json/);
}
