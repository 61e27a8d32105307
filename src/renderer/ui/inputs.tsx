import { Search } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

export interface Option<Value extends string> {
  value: Value;
  label: string;
}

/** A label above one control. */
export function Labelled({ label, hint, children }: { label: string; hint?: ReactNode; children: ReactNode }) {
  return (
    <div className="labelled">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child */}
      <label className="labelled">
        <span>{label}</span>
        {children}
      </label>
      {hint && <small>{hint}</small>}
    </div>
  );
}

export interface TextInputProps extends Omit<ComponentProps<"input">, "onChange"> {
  onChange?: (text: string) => void;
  suggestions?: readonly string[];
}

export function TextInput({ onChange, suggestions, className, ...rest }: TextInputProps) {
  const listId = useId();
  return (
    <>
      <input
        className={`input ${className ?? ""}`}
        autoComplete="off"
        spellCheck={false}
        list={suggestions && listId}
        onChange={(event) => onChange?.(event.target.value)}
        {...rest}
      />
      {suggestions && (
        <datalist id={listId}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </>
  );
}

interface ChoiceProps<Value extends string> {
  value: Value;
  options: readonly Option<Value>[];
  onChange: (value: Value) => void;
}

export function Select<Value extends string>({
  options,
  onChange,
  ...rest
}: ChoiceProps<Value> & Omit<ComponentProps<"select">, "value" | "onChange">) {
  return (
    <select className="input" onChange={(event) => onChange(event.target.value as Value)} {...rest}>
      {options.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

/** A few choices side by side. */
export function Segmented<Value extends string>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<Value> & { label: string }) {
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.value}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          {option.label}
        </label>
      ))}
    </div>
  );
}

interface CheckboxProps extends Omit<ComponentProps<"input">, "onChange"> {
  label: ReactNode;
  onChange: (isChecked: boolean) => void;
}

export function Checkbox({ label, onChange, ...rest }: CheckboxProps) {
  return (
    <label className="checkbox">
      <input type="checkbox" onChange={(event) => onChange(event.target.checked)} {...rest} />
      {label}
    </label>
  );
}

export function SearchInput({ label, ...rest }: TextInputProps & { label: string }) {
  return (
    <span className="search-input">
      <Search />
      <TextInput type="search" aria-label={label} placeholder={label} {...rest} />
    </span>
  );
}
