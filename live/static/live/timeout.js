// A signal that gives up on a fetch. It stands for AbortSignal.timeout, which phones lack before iOS 16 and Chrome 103.
export function timeout(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}
