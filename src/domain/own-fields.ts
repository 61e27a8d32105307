// Fields that the user defines in words, and the language model's suggestions.
import type { Kind, Reading } from "./document.ts";

export interface OwnField {
  id: number;
  kind: Kind;
  name: string;
  /** Other words under which it is printed, with commas between. */
  labels: string;
}

export interface OwnValue {
  id: number;
  name: string;
  /** Empty where it has not been found, or a person has cleared it. */
  value: string;
  isTyped: boolean;
}

/** None of this is exported or searched until a person has accepted it. */
export interface Suggestions {
  /** By the id of the field. */
  own: Record<number, string>;
  categoryId: number | null;
  pairs: Reading["pairs"];
}
