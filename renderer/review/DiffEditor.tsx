import { useEffect, useEffectEvent, useRef } from 'react';
import type { ReactNode } from 'react';
import type { FileDiff } from '../../preload/contract/review.ts';
import { useAppState } from '../app/app-store.ts';
import { DiffSession } from './diff-session.ts';
import { setOpenDiff, useReview } from './review-store.ts';

interface Props {
  chat: string;
  diff: FileDiff;
  conflict: boolean;
  inPlace: boolean;
  merging?: string;
  onMerge: (text: string) => void;
}

/** Shows one file for as long as it is mounted. */
export function DiffEditor({ chat, diff, inPlace, conflict, merging, onMerge }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const session = useRef<DiffSession>(null);
  const arriveAt = useReview((review) => review.arriveAt);
  const prefersSideBySide = useAppState(({ preferences }) => preferences.diffLayout === 'side-by-side');
  // A new or deleted file has only one side to show.
  const isSideBySide = prefersSideBySide && !inPlace && !!diff.before && !!diff.after;
  const open = useEffectEvent(() => new DiffSession(host.current!, chat, diff, !inPlace));

  useEffect(() => {
    const opened = (session.current = open());
    setOpenDiff(opened);
    return () => {
      setOpenDiff(undefined);
      opened.dispose();
    };
  }, []);
  useEffect(() => session.current!.setSideBySide(isSideBySide), [isSideBySide]);
  useEffect(() => {
    session.current!.onMerge = merging === undefined ? undefined : onMerge;
    session.current!.show(diff, conflict, merging);
  }, [diff, conflict, merging, onMerge]);
  useEffect(() => {
    if (arriveAt) session.current!.arrive();
  }, [arriveAt]);

  return <div ref={host} className="diff" data-is-new={diff.before ? undefined : true} />;
}
