import { join } from "node:path";
import { fileURLToPath } from "node:url";

const packageRoot = fileURLToPath(new URL("..", import.meta.url));

/** A file that ships with Counterfoil. Holds from `src/` under the tests and from `dist/` in the product. */
export function packagePath(...segments: string[]): string {
  return join(packageRoot, ...segments);
}
