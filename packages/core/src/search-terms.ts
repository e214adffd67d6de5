/** The words of a text in the form that stores keep and look for, in which case and character width make no difference. */
export function searchTerms(text: string): string[] {
  return (
    text
      .toWellFormed()
      .normalize("NFKC")
      .toLowerCase()
      .match(/[^\s\p{Cc}]+/gu) ?? []
  );
}
