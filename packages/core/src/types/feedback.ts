/** What a person says of a run's answer. Give `good` or `correct`. */
export interface FeedbackInput {
  good?: boolean;
  /** The answer that it should have given, which marks the run as not good. */
  correct?: string;
  /** Why, in the person's own words. */
  comment?: string;
}

export interface Feedback extends FeedbackInput {
  good: boolean;
  /** Who gave it. */
  actor?: string;
  /** Epoch milliseconds. */
  at: number;
}
