// The package ships no types.
declare module '@sealsystems/ipp' {
  import type { Agent } from 'node:http';

  type Callback = (error: Error | null, response: unknown) => void;

  interface Printer {
    execute(operation: string, message: object, callback: Callback): void;
  }

  const ipp: {
    Printer: new (uri: string, options: { timeout: number; agent: Agent | false }) => Printer;
    /** The syntax of each attribute that it can send. It drops any other without a word. */
    attributes: Record<'Operation' | 'Job Template', Record<string, unknown>>;
  };
  export default ipp;
}
