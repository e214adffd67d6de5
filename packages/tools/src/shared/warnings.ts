/** Passes each message on once, however often a tool meets its cause. */
export function warnOnce(options: { onWarning?(message: string): void }): (message: string) => void {
  const warned = new Set<string>();
  return (message: string): void => {
    if (!warned.has(message)) options.onWarning?.(message);
    warned.add(message);
  };
}
