/**
 * What a crowd refuses while its engine renders. No engine recovers from an error in mid-frame: three.js goes on to draw
 * off screen, and Babylon.js ends its loop. So each is thrown once, after the frame, as an uncaught error.
 */
export class Refusals {
  private readonly reported = new Set<string>();

  report(error: unknown): void {
    const text = String(error);
    if (this.reported.has(text)) return;
    this.reported.add(text);
    queueMicrotask(() => {
      throw error;
    });
  }
}
