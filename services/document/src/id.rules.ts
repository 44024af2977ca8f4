const ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

/** Other text names nothing of ours, and may hold what a query or a path cannot. */
export function isId(text: string): boolean {
  return ID.test(text);
}
