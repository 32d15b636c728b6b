interface Props {
  name: string;
  label: string;
  onFile(file: File): void;
}

export function FileButton({ name, label, onFile }: Props) {
  return (
    <label class="button">
      {label}
      <input
        type="file"
        class="unseen"
        name={name}
        onChange={({ currentTarget: input }) => {
          if (input.files?.[0]) onFile(input.files[0]);
          input.value = ""; // so that choosing the same file again still counts
        }}
      />
    </label>
  );
}
