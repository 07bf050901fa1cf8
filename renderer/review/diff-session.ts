import type { FileDiff, Hunk } from '../../preload/contract/review.ts';
import { attempt, showProblems } from '../app/toast-store.ts';
import { call } from '../bridge.ts';
import { createModel, editorOptions, monaco } from '../editor/monaco.ts';
import { markProblems, normalise, setText } from '../editor/text.ts';
import { t } from '../strings.ts';
import { HunkBars, toHunk } from './hunk-bars.ts';
import { afterDeciding, describes, sameSides } from './hunk-math.ts';
import type { Sides } from './hunk-math.ts';
import { decideSelectedFile, startComment, stepThroughHunks, useReview } from './review-store.ts';
import type { OpenDiff, Verdict } from './review-store.ts';
import { Typing } from './typing.ts';

/** A decision on its way to the ledger. */
interface Flight {
  index: number;
  /** What the diff will be, unless something else changes the file meanwhile. */
  expected: ReturnType<typeof afterDeciding>;
  /** How many of the following hunks were on screen. Only those can be decided before Monaco has a new diff. */
  seen: number;
  /** Key presses for those hunks, in order. */
  verdicts: Verdict[];
}

/** Monaco forgets these at any change of options that leaves them out. */
const names = (): monaco.editor.IDiffEditorConstructionOptions => ({
  originalAriaLabel: t('review.before'),
  modifiedAriaLabel: t('review.proposal'),
});

/** One file in Monaco's diff editor. Monaco's buffer is only a view: the ledger applies hunks and edits to the bytes. */
export class DiffSession implements OpenDiff {
  readonly path: string;
  revision = '';
  /** Set while the user merges a conflict by hand: their typing goes here instead of to the ledger. */
  onMerge: ((text: string) => void) | undefined;
  readonly #chat: string;
  readonly #collapses: boolean;
  readonly #editor: monaco.editor.IStandaloneDiffEditor;
  readonly #original: monaco.editor.ITextModel;
  readonly #modified: monaco.editor.ITextModel;
  /** Ours to dispose of: Monaco would do so a moment late, and fail on a diff whose texts are gone. */
  readonly #comparison: monaco.editor.IDiffEditorViewModel;
  readonly #bars: HunkBars;
  readonly #typing: Typing;
  /** Empty while the diff is being computed, so that nothing acts on outdated lines. */
  #hunks: Hunk[] = [];
  #flight: Flight | undefined;
  /** A key press for the next or previous hunk, while there are none to go to. */
  #heldStep: 1 | -1 | undefined;
  #isDiffing = true;
  #needsMarkers = false;
  #offersHunks = false;
  #isLoading = false;
  /** The newest text, while typing keeps it from being shown. */
  #heldBack: (() => void) | undefined;
  /** The editor's undo stops here: before it lie changes that were not the user's typing. */
  #undoFloor = 0;
  #revealsNext = false;
  #hasArrived = false;

  constructor(host: HTMLElement, chat: string, { path, before, after }: FileDiff, collapses: boolean) {
    this.#collapses = collapses;
    this.path = path;
    this.#chat = chat;
    this.#editor = monaco.editor.createDiffEditor(host, {
      ...editorOptions(),
      ignoreTrimWhitespace: false,
      // Tab goes on to the next control, instead of indenting a line of the proposal.
      tabFocusMode: true,
      // The end of a long line is part of what is being accepted.
      wordWrap: 'on',
      hideUnchangedRegions: { enabled: collapses, contextLineCount: 3 },
      useInlineViewWhenSpaceIsLimited: false,
      renderSideBySide: false,
      renderOverviewRuler: false,
      // Monaco's own revert arrows would go around the ledger's undo.
      renderGutterMenu: false,
      renderMarginRevertIcon: false,
      glyphMargin: true,
      matchBrackets: 'never',
      ...names(),
    });
    this.#original = createModel(path, normalise(before?.text ?? ''));
    this.#modified = createModel(path, normalise(after?.text ?? ''));
    this.#comparison = this.#editor.createViewModel({ original: this.#original, modified: this.#modified });
    this.#editor.setModel(this.#comparison);

    const proposal = this.#editor.getModifiedEditor();
    this.#bars = new HunkBars(proposal);
    this.#editor.onDidUpdateDiff(() => this.#onDiff());
    this.#original.onDidChangeContent(() => this.#awaitDiff());
    this.#modified.onDidChangeContent(() => this.#onTyping());
    proposal.onDidChangeCursorPosition(({ source }) => {
      // Once the user has put the cursor somewhere, a diff that arrives late must not move it.
      if (source === 'mouse' || source === 'keyboard') [this.#hasArrived, this.#revealsNext] = [true, false];
      this.#bars.markCurrent(this.#currentIndex());
    });
    this.#offerComments(proposal);
    this.#typing = new Typing(this.#modified, { chat, path }, (revision) => {
      this.revision = revision ?? this.revision;
      this.#heldBack = undefined;
    });
    proposal.onKeyDown((event) => {
      if (
        !event.equals(monaco.KeyMod.CtrlCmd | monaco.KeyCode.KeyZ) ||
        this.#modified.getAlternativeVersionId() !== this.#undoFloor
      )
        return;
      event.preventDefault();
      event.stopPropagation();
    });
  }

  #offerComments(editor: monaco.editor.ICodeEditor): void {
    const glyph = editor.createDecorationsCollection();
    editor.onMouseMove(({ target: { position } }) => {
      const options = { glyphMarginClassName: 'codicon codicon-comment comment-glyph' };
      glyph.set(position ? [{ range: monaco.Range.fromPositions(position), options }] : []);
    });
    editor.onMouseLeave(() => glyph.clear());
    editor.onMouseDown(({ target: { element, position } }) => {
      if (!position || !element?.classList.contains('comment-glyph')) return;
      editor.setPosition(position);
      setTimeout(startComment);
    });
  }

  /** `merging` stands in for the proposal while a conflict is merged by hand. */
  show(diff: FileDiff, conflict: boolean, merging: string | undefined): void {
    this.#heldBack = this.#typing.isAhead ? () => this.show(diff, conflict, merging) : undefined;
    if (this.#heldBack) return;
    const [originalVersion, version] = [this.#original.getVersionId(), this.#modified.getVersionId()];
    this.revision = diff.revision;
    this.#offersHunks = !conflict;
    this.#isLoading = true;
    setText(this.#original, diff.before?.text ?? '');
    setText(this.#modified, merging ?? diff.after?.text ?? '');
    this.#isLoading = false;
    this.#typing.markLoaded();
    if (this.#modified.getVersionId() !== version) this.#undoFloor = this.#modified.getAlternativeVersionId();
    this.#needsMarkers = !!diff.after && !conflict;
    this.#editor.updateOptions({
      ...names(),
      hideUnchangedRegions: { enabled: this.#collapses && merging === undefined },
      readOnly: conflict ? merging === undefined : !diff.after || diff.after.isLink,
    });
    if (this.#original.getVersionId() !== originalVersion || this.#modified.getVersionId() !== version)
      this.#land();
    else if (!this.#isDiffing) this.#onDiff();
  }

  get #sides(): Sides {
    return { before: this.#original.getLinesContent(), after: this.#modified.getLinesContent() };
  }

  /** Monaco takes a while over a new diff. If the next hunk is in view and unchanged, the user need not wait for it. */
  #land(): void {
    const flight = this.#flight;
    this.#flight = undefined;
    if (!flight?.seen || !this.#offersHunks || !sameSides(flight.expected.sides, this.#sides)) return;
    const { hunks } = flight.expected;
    const [verdict, ...later] = flight.verdicts;
    this.#offer(hunks);
    if (verdict) this.#decide(verdict, hunks[flight.index]!, { seen: flight.seen - 1, verdicts: later });
    else this.#takeHeldStep();
  }

  setSideBySide(renderSideBySide: boolean): void {
    this.#editor.updateOptions({ ...names(), renderSideBySide });
  }

  #setHunks(hunks: Hunk[]): void {
    this.#hunks = hunks;
    this.#bars.setEnabled(hunks.length > 0);
  }

  #awaitDiff(): void {
    this.#isDiffing = true;
    this.#setHunks([]);
  }

  #offer(hunks: Hunk[]): void {
    this.#bars.show(this.#offersHunks ? hunks : [], (verdict, hunk) => this.#decide(verdict, hunk));
    this.#isDiffing = false;
    this.#setHunks(hunks);
    this.#bars.markCurrent(this.#currentIndex());
  }

  #onDiff(): void {
    const hunks = this.#editor.getLineChanges()?.map(toHunk);
    // Monaco also reports a diff that it began before the latest change, and then another.
    if (this.#flight || !hunks || !describes(hunks, this.#sides)) return;
    this.#offer(hunks);
    // The next key press decides the current hunk, so it has to be in view.
    if (this.#revealsNext && hunks.length > 0) this.#goTo(this.#currentIndex(), false);
    this.#revealsNext = false;
    this.arrive();
    this.#takeHeldStep();
    // Only now, since checking the file would compete with drawing its diff.
    if (this.#needsMarkers) void markProblems(this.#modified, this.#chat, this.path);
    this.#needsMarkers = false;
  }

  #takeHeldStep(): void {
    const direction = this.#heldStep;
    this.#heldStep = undefined;
    if (direction) stepThroughHunks(direction);
  }

  /** Goes to the hunk that was asked for, or to the first when the file has just opened. */
  arrive(): void {
    const { arriveAt } = useReview.getState();
    if (this.#hunks.length === 0 || (this.#hasArrived && !arriveAt)) return;
    this.#hasArrived = true;
    useReview.setState({ arriveAt: undefined });
    const distances = this.#hunks.map((hunk) =>
      Math.abs(this.#lineOf(hunk) - Math.min(arriveAt ?? 1, this.#modified.getLineCount())),
    );
    this.#goTo(distances.indexOf(Math.min(...distances)), !!arriveAt);
  }

  #lineOf({ after: [start] }: Hunk): number {
    return Math.min(start + 1, this.#modified.getLineCount());
  }

  #goTo(index: number, takesFocus: boolean): void {
    const lineNumber = this.#lineOf(this.#hunks[index]!);
    const editor = this.#editor.getModifiedEditor();
    editor.setPosition({ lineNumber, column: 1 });
    editor.revealLineInCenterIfOutsideViewport(lineNumber, monaco.editor.ScrollType.Immediate);
    if (takesFocus) editor.focus();
  }

  /** The hunk that the cursor is in, else the next one below, else the last. */
  #currentIndex(): number {
    const { line } = this.currentLine();
    const index = this.#hunks.findIndex((hunk) => Math.max(hunk.after[1], this.#lineOf(hunk)) >= line);
    return index >= 0 ? index : this.#hunks.length - 1;
  }

  currentLine(): { line: number; text: string } {
    const line = Math.min(this.#editor.getPosition()?.lineNumber ?? 1, this.#modified.getLineCount());
    return { line, text: this.#modified.getLineContent(line) };
  }

  step(direction: 1 | -1): boolean {
    if (this.#isDiffing) {
      this.#heldStep = direction;
      return true;
    }
    const target = this.#currentIndex() + direction;
    if (!this.#hunks[target]) return false;
    this.#goTo(target, true);
    return true;
  }

  decideCurrent(verdict: Verdict): void {
    const hunk = this.#hunks[this.#currentIndex()];
    const flight = this.#flight;
    if (!this.#offersHunks) decideSelectedFile(verdict);
    else if (hunk) this.#decide(verdict, hunk);
    else if (flight && !this.#heldStep && flight.verdicts.length < flight.seen) flight.verdicts.push(verdict);
  }

  /** How many hunks in a row, from this index on, are on screen from their first line to their last. */
  #countOnScreen(from: number): number {
    const editor = this.#editor.getModifiedEditor();
    const [top, { height }] = [editor.getScrollTop(), editor.getLayoutInfo()];
    const hunks = this.#hunks.slice(from);
    // Measured to the lines around a hunk, since its deleted lines lie between the proposal's.
    const count = hunks.findIndex(
      ({ after: [start, end] }) =>
        editor.getBottomForLineNumber(Math.max(1, start)) < top ||
        (end < this.#modified.getLineCount()
          ? editor.getTopForLineNumber(end + 1)
          : editor.getContentHeight()) >
          top + height,
    );
    return count < 0 ? hunks.length : count;
  }

  /** `held` is given for a key press that waited, and counts what was on screen back then. */
  #decide(verdict: Verdict, hunk: Hunk, held?: Pick<Flight, 'seen' | 'verdicts'>): void {
    const index = this.#hunks.indexOf(hunk);
    if (index < 0) return;
    const next = this.#hunks[index + 1];
    this.#flight = {
      index,
      expected: afterDeciding(this.#hunks, this.#sides, index, verdict === 'accept'),
      ...(held ?? { seen: this.#countOnScreen(index + 1), verdicts: [] }),
    };
    if (next) this.#editor.setPosition({ lineNumber: this.#lineOf(next), column: 1 });
    // Until the new text arrives, a second key press would only name a hunk that is gone.
    this.#awaitDiff();
    this.#revealsNext = true;
    attempt(async () => {
      let isDone = false;
      try {
        await this.flush();
        const problems = await call('review.decideHunk', {
          chat: this.#chat,
          path: this.path,
          revision: this.revision,
          verdict,
          hunk,
        });
        showProblems(problems);
        isDone = problems.length === 0;
      } finally {
        if (!isDone && !this.#modified.isDisposed()) {
          this.#flight = undefined;
          this.#onDiff();
        }
      }
    });
  }

  #onTyping(): void {
    this.#awaitDiff();
    if (this.#isLoading) return;
    this.#flight = this.#heldStep = undefined;
    if (this.onMerge) {
      this.#typing.markLoaded();
      return this.onMerge(this.#modified.getValue());
    }
    this.#typing.saveSoon();
    // Undoing the typing may have cleared the way.
    setTimeout(() => this.#heldBack?.());
  }

  flush(): Promise<void> {
    return this.#typing.flush();
  }

  dispose(): void {
    attempt(() => this.flush());
    this.#heldBack = this.#heldStep = undefined;
    this.#editor.setModel(null);
    this.#comparison.dispose();
    this.#editor.dispose();
    this.#original.dispose();
    this.#modified.dispose();
  }
}
