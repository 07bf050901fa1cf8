import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { AppState } from '../../preload/contract/calls.ts';
import type { Layout, Preferences } from '../../preload/contract/settings.ts';
import { call } from '../bridge.ts';
import { setEditorLanguage } from '../editor/language.ts';
import { say, setLocale } from '../strings.ts';
import { attempt, toast } from './toast-store.ts';

/** Below this width the panes stack, and the chat list starts closed. */
export const NARROW = window.matchMedia('(max-width: 980px)');

interface AppStore {
  /** Absent until the main process has answered. */
  state?: AppState;
  layout: Layout;
  showsChats: boolean;
  dialog?: ReactNode;
  indexing?: { done: number; total: number };
}

export const useApp = create<AppStore>(() => ({ layout: {}, showsChats: !NARROW.matches }));

/** For components inside `App`, which renders them only once the state is there. */
export function useAppState<Value>(select: (state: AppState) => Value): Value {
  return useApp(({ state }) => select(state!));
}

export async function loadAppState(): Promise<AppState> {
  const state = await call('app.state');
  setLocale(state.locale);
  attempt(() => setEditorLanguage(state.locale));
  const { layout } = state;
  const before = useApp.getState().state;
  // From then on the page's own layout is the newer: an answer may have crossed a change to it.
  const isNewFolder = !before || state.folder !== before.folder;
  useApp.setState({
    state,
    ...(isNewFolder && { layout, showsChats: !NARROW.matches && (layout.showsChats ?? true) }),
  });
  if (state.notice) toast('info', say(state.notice));
  return state;
}

export function setPreferences(changed: Partial<Preferences>): void {
  // At once, so that a change that follows closely builds on this one.
  useApp.setState(({ state }) => ({
    state: state && { ...state, preferences: { ...state.preferences, ...changed } },
  }));
  attempt(() => call('app.setPreferences', changed));
}

export function setLayout(changed: Layout): void {
  useApp.setState(({ layout }) => ({ layout: { ...layout, ...changed } }));
  attempt(() => call('app.setLayout', changed));
}

export function toggleChats(): void {
  const showsChats = !useApp.getState().showsChats;
  useApp.setState({ showsChats });
  if (!NARROW.matches) setLayout({ showsChats });
}

export function openDialog(dialog: ReactNode): void {
  useApp.setState({ dialog });
}

export function closeDialog(): void {
  useApp.setState({ dialog: undefined });
}

export function openFolder(folder?: string): void {
  attempt(() => call('app.openFolder', { folder }));
}
