/** The one error shape that crosses a process boundary. */
export interface FailureData {
  code: string;
  message: string;
}

/** An expected failure, whose message names the cause in words fit to show a user. */
export class Failure extends Error {
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function failureData(error: unknown): FailureData {
  if (error instanceof Failure) return { code: error.code, message: error.message };
  return { code: "internal", message: error instanceof Error ? error.message : String(error) };
}
