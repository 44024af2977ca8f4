import { Problem } from '#libs/http';

/** For a route that takes no fields, where validation has no class to go by. */
export function checkEmpty(body: object | undefined): void {
  const [field] = Object.keys(body ?? {});
  if (field === undefined) return;
  throw new Problem(400, 'invalid_request', `${field} is not a known field.`);
}
