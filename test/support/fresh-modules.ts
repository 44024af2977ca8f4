// Runs before each spec file. It shares only the packages with the files before it in its worker.
vi.restoreAllMocks();
vi.resetModules();
