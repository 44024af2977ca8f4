/** Ten programs that load at once would starve the running ones into missing their time limits. */
export async function twoAtATime<T>(items: readonly T[], work: (item: T) => Promise<unknown>) {
  const waiting = items.values();
  const lane = async () => {
    for (const item of waiting) await work(item);
  };
  await Promise.all([lane(), lane()]);
}
