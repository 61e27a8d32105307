import i18next, { t } from "i18next";

/** The cause of a failure in the user's language. The core words its messages in English, with more detail. */
export function failureText(error: unknown): string {
  const { code, message } = Object(error) as { code?: string; message?: string };
  const original = message ?? String(error);
  return i18next.language === "en" ? original : t(`common.failures.${code}`, { defaultValue: original });
}
