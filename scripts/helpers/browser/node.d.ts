// The little of Node.js that these scripts use. Not every build of it brings its types.

declare module 'child_process' {
  interface Pipe {
    write(text: string): void;
    setEncoding(encoding: 'utf8'): void;
    on(event: 'data', listener: (text: string) => void): void;
  }
  function spawn(program: string, args: string[], options: { stdio: string[] }): {
    stdio: Pipe[];
    on(event: 'exit', listener: () => void): void;
  };
}

declare module 'fs' {
  function readFileSync(path: string, encoding: 'utf8'): string;
  function writeFileSync(path: string, data: string, encoding: 'base64'): void;
}

declare module 'url' {
  function pathToFileURL(path: string): URL;
}

declare module 'process' {
  const argv: string[];
  function getuid(): number;
  function exit(code: number): never;
}
