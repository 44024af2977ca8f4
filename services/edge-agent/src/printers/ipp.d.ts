// The package ships no types.
declare module '@sealsystems/ipp' {
  type Callback = (error: Error | null, response: unknown) => void;

  interface Printer {
    execute(operation: string, message: object, callback: Callback): void;
  }

  const ipp: {
    Printer: new (uri: string, options: { timeout: number; agent: false }) => Printer;
  };
  export default ipp;
}
