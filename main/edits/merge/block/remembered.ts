const MOST_ANSWERS = 1000;

/** A function that works out each answer once. Each step of a merge asks about the same lines. */
export function remembered<Answer>(answerTo: (line: string) => Answer): (line: string) => Answer {
  const answers = new Map<string, Answer>();
  return (line) => {
    if (answers.size > MOST_ANSWERS) answers.clear();
    if (!answers.has(line)) answers.set(line, answerTo(line));
    return answers.get(line)!;
  };
}
