/**
 * Results are on disk, so a full or closed stdout is no reason to abandon paid work. It is said
 * once. Lost output turns a success into `exitCode`, unless the reader chose to stop, as `head` does.
 */
export function outliveFailedOutput(program: string, exitCode: number): void {
  // There is nowhere left to report a failure of stderr.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  process.stdout.once("error", ({ code, message }: NodeJS.ErrnoException) => {
    const why = code === "EPIPE" ? "its reader closed it" : message;
    process.stderr.write(`${program}: stdout cannot be written: ${why}\n`);
    if (code === "EPIPE") return;
    const fail = (): void => {
      process.exitCode ||= exitCode;
    };
    fail();
    process.on("exit", fail);
  });
}
