export interface ReadOptions {
  /** A name, or a number from 1. Default: the column named `question`, or a common synonym. */
  questionColumn?: string;
  /** Default: the column named `answer`, or a common synonym. */
  answerColumn?: string;
  /** The decimal mark of a CSV file's answers. Needed only when the file leaves it in doubt. */
  decimal?: "point" | "comma";
  /** Sent before the question. Default: those named `context`, `passage`, `body` or the like. `[]` sends none. */
  contextColumns?: readonly string[];
  /** One that holds a list, or one for each choice. Default: `choices`, `choice0` onwards, or the like. `[]` sends none. */
  choicesColumns?: readonly string[];
  /** How answers name a choice: `text`, `letter`, or a number `from-0` or `from-1`. Needed only when in doubt. */
  answerIs?: string;
  /** Told which columns are sent to the model, which are left out, and when the encoding is in doubt. */
  onNotice?(message: string): void;
}
