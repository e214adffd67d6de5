import { dataOf, type Note, type NoteData } from "./notes.js";

/** The answers with their votes, the winner first. */
export function voteOf(notes: readonly Note[]): { vote?: NoteData["vote"]; candidates: NoteData["candidate"][] } {
  const [vote] = dataOf(notes, "vote");
  const candidates = dataOf(notes, "candidate");
  const [first] = candidates;
  if (!first || vote?.votes === undefined) return { vote, candidates };
  // Runs of the first release noted their candidates before the judge merged wordings, so those may contradict the vote.
  const winner = `${vote.votes} × ${vote.text.slice(vote.text.indexOf(": ") + 2)}`;
  return { vote, candidates: first.text === winner ? candidates : [{ text: winner, votes: vote.votes }] };
}
