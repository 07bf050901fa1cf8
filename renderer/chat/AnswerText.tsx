import { Check, FileInput, LoaderCircle } from 'lucide-react';
import { memo } from 'react';
import type { ReactNode } from 'react';
import type { BlockItem, BlockOutcome, FindingItem, TextItem, Turn } from '../../preload/contract/chat.ts';
import { openDialog } from '../app/app-store.ts';
import { attempt } from '../app/toast-store.ts';
import { call } from '../bridge.ts';
import { FilePicker } from '../files/FilePicker.tsx';
import { showChange } from '../review/review-store.ts';
import { say, t } from '../strings.ts';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/Callout.tsx';
import { Counts } from '../ui/Counts.tsx';
import { currentChat } from './chat-store.ts';
import { Finding } from './Finding.tsx';
import { codeHeight, proseHeight } from './heights.ts';
import { Code } from './markdown/Code.tsx';
import { Markdown } from './markdown/Markdown.tsx';
import { Rows } from './scrolling/Rows.tsx';

function Outcome({ outcome }: { outcome: BlockOutcome }): ReactNode {
  switch (outcome.status) {
    case 'merging':
    case 'repairing':
      return (
        <div className="row block-outcome muted">
          <LoaderCircle className="spin" />
          {t(`block.${outcome.status}`)}
        </div>
      );
    case 'staged':
      return (
        <>
          <button className="row block-outcome" onClick={() => showChange(outcome.path)}>
            <Check className="added" />
            <span className="truncate">{t('block.staged', { path: outcome.path })}</span>
            <Counts {...outcome} />
            {outcome.repaired && <span className="tag warning">{t('block.repaired')}</span>}
          </button>
          {outcome.cautions && <Callout level="warning">{outcome.cautions.map(say).join(' ')}</Callout>}
          {outcome.departure !== undefined && (
            <Callout level="info">{t('block.departure', { line: outcome.departure })}</Callout>
          )}
        </>
      );
    case 'unchanged':
      return <div className="row block-outcome muted">{t('block.unchanged', { path: outcome.path })}</div>;
    case 'untargeted':
      return <Callout level="info">{t('block.untargeted')}</Callout>;
    case 'refused':
      return <Callout level="warning">{[t('block.refused'), ...outcome.why.map(say)].join(' ')}</Callout>;
  }
}

const Block = memo(function Block({
  turn,
  index,
  block,
  isCommand,
}: {
  turn: number;
  index: number;
  block: BlockItem;
  isCommand: boolean;
}): ReactNode {
  const { path, language, code, closed, outcome } = block;
  const canApply =
    closed && !isCommand && !['staged', 'merging', 'repairing'].includes(outcome?.status ?? '');
  const apply = (target: string): void =>
    attempt(() => call('chat.applyBlock', { chat: currentChat(), turn, index, path: target }));
  const chooseTarget = (): void =>
    openDialog(
      <FilePicker
        picks="target"
        title={t('block.applyTo')}
        initialQuery={path}
        onPick={(file) => apply(file.path)}
      />,
    );

  return (
    <Code
      code={code}
      language={language || (path?.split('.').at(-1) ?? '')}
      title={path}
      action={
        canApply && (
          <Button look="quiet" compact icon={FileInput} onClick={chooseTarget}>
            {t('block.applyTo')}
          </Button>
        )
      }
      footer={outcome && <Outcome outcome={outcome} />}
    />
  );
});

/** A stretch of an answer: Markdown from one offset to another, or the item at an index of the turn. */
type Stretch = { from: number; to?: number } | { part: BlockItem | FindingItem; at: number };

function stretchesOf({ items }: Turn, { text }: TextItem, index: number): Stretch[] {
  const parts: Extract<Stretch, { at: number }>[] = [];
  for (let at = index + 1; at < items.length; at++) {
    const part = items[at]!;
    if ((part.kind === 'block' || part.kind === 'finding') && part.of === index) parts.push({ part, at });
  }
  const stretches: Stretch[] = [];
  let from = 0;
  const addTextUpTo = (to?: number): void => {
    if (/\S/.test(text.slice(from, to))) stretches.push({ from, to });
  };
  for (const stretch of parts.sort((a, b) => a.part.start - b.part.start)) {
    addTextUpTo(stretch.part.start);
    stretches.push(stretch);
    from = stretch.part.end;
  }
  addTextUpTo();
  return stretches;
}

/** The main process has found the code blocks and findings, so what is shown as one is exactly what would be acted on. */
export function AnswerText({ turn, item, index }: { turn: Turn; item: TextItem; index: number }): ReactNode {
  if (!item.text) return null;
  function heightOf(stretch: Stretch): number {
    if ('from' in stretch) return proseHeight(item.text.slice(stretch.from, stretch.to));
    return stretch.part.kind === 'block' ? codeHeight(stretch.part.code) : proseHeight(stretch.part.text);
  }
  function render(stretch: Stretch): ReactNode {
    if ('from' in stretch) return <Markdown text={item.text.slice(stretch.from, stretch.to)} />;
    const { part, at } = stretch;
    if (part.kind === 'finding') return <Finding finding={part} />;
    return <Block turn={turn.id} index={at} block={part} isCommand={turn.route?.intent === 'terminal'} />;
  }
  return (
    <div className={`prose ${item.abandoned ? 'abandoned' : ''}`}>
      {item.abandoned && <p className="small">{t('chat.abandoned')}</p>}
      <Rows className="blocks" rows={stretchesOf(turn, item, index)} estimate={heightOf}>
        {render}
      </Rows>
    </div>
  );
}
