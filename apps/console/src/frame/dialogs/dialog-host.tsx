import { App, Button, type ButtonProps } from 'antd';
import { createContext, type ReactNode, use, useCallback, useState } from 'react';
import { useLocation } from 'react-router';
import { newId } from '../parts/new-id';

type Open = (dialog: ReactNode) => void;

const OpenContext = createContext<Open | null>(null);
const CloseContext = createContext<(() => void) | null>(null);

/** Holds dialogs above the page, so that one outlives the row whose button opened it. */
export function DialogHost({ children }: { children: ReactNode }): ReactNode {
  const [dialogs, setDialogs] = useState<{ id: string; dialog: ReactNode }[]>([]);
  const { message } = App.useApp();
  const open = useCallback<Open>(
    (dialog) => {
      // An earlier action's "Done" would seem to be about this one.
      message.destroy();
      const id = newId('dialog');
      setDialogs((others) => [...others, { id, dialog }]);
    },
    [message],
  );

  const { pathname } = useLocation();
  const [shownOver, setShownOver] = useState(pathname);
  if (shownOver !== pathname) {
    setShownOver(pathname);
    setDialogs([]);
  }

  return (
    <OpenContext value={open}>
      {children}
      {dialogs.map(({ id, dialog }) => (
        <CloseContext
          key={id}
          value={() => setDialogs((all) => all.filter((one) => one.id !== id))}
        >
          {dialog}
        </CloseContext>
      ))}
    </OpenContext>
  );
}

export function useCloseDialog(): () => void {
  const close = use(CloseContext);
  if (!close) throw new Error('A dialog must be opened by DialogButton');
  return close;
}

export function DialogButton({
  dialog,
  ...button
}: Omit<ButtonProps, 'onClick'> & { readonly dialog: ReactNode }): ReactNode {
  const open = use(OpenContext);
  if (!open) throw new Error('A public page cannot open a dialog');
  return <Button {...button} onClick={() => open(dialog)} />;
}
