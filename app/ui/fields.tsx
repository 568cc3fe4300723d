import { useId, useState, type ReactNode } from 'react';

export function Field({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <label className="stack">
      <span className="muted">{label}</span>
      {children}
    </label>
  );
}

interface ChoiceProps<Value> {
  /** For screen readers. */
  label: string;
  options: readonly { value: Value; label: string }[];
  value: Value;
  onChange(value: Value): void;
}

interface CheckboxProps {
  checked: boolean;
  onChange(checked: boolean): void;
  className?: string;
  children: ReactNode;
}

export function Checkbox({ checked, onChange, className = 'strip', children }: CheckboxProps): ReactNode {
  return (
    <label className={className}>
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {children}
    </label>
  );
}

/** A few radio buttons drawn as one segmented control. */
export function Choice<Value>({ label, options, value, onChange }: ChoiceProps<Value>): ReactNode {
  const name = useId();
  return (
    <div className="choice" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.label}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          {option.label}
        </label>
      ))}
    </div>
  );
}

interface NumberFieldProps {
  label: string;
  value: number | null;
  min: number;
  max: number;
  whole?: boolean;
  /** Called for each valid number typed, and with null when the field is left empty. */
  onChange(value: number | null): void;
}

export function NumberField({ label, value, min, max, whole, onChange }: NumberFieldProps): ReactNode {
  // What is being typed, which may not be a number yet.
  const [draft, setDraft] = useState<string | null>(null);
  return (
    <input
      className="number-field"
      type="number"
      aria-label={label}
      min={min}
      max={max}
      step={whole ? 1 : 'any'}
      value={draft ?? value ?? ''}
      onChange={({ target }) => {
        setDraft(target.value);
        if (target.value !== '' && target.validity.valid) onChange(target.valueAsNumber);
      }}
      onBlur={() => {
        if (draft === '') onChange(null);
        setDraft(null);
      }}
    />
  );
}
