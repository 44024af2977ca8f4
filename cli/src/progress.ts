import { Listr, PRESET_TIMER } from 'listr2';

/** Shows a spinner while the work runs, or plain lines where the output is not a terminal. */
export async function step<T>(title: string, work: () => Promise<T>): Promise<T> {
  const { result } = await new Listr<{ result: T }, 'default', 'simple'>(
    {
      title,
      task: async (context) => {
        context.result = await work();
      },
    },
    {
      // Its own listener would exit without stopping the children.
      registerSignalListeners: false,
      rendererOptions: { timer: PRESET_TIMER, showErrorMessage: false },
      fallbackRendererOptions: { timer: PRESET_TIMER },
    },
  ).run();
  return result;
}
