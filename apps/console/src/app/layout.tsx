import { Drawer } from 'antd';
import { type ReactNode, useState } from 'react';
import { Link, Outlet, ScrollRestoration, useNavigation } from 'react-router';
import { useIsPhone, useOptionalTenantId } from '../frame';
import { DialogHost } from '../frame/dialogs/dialog-host';
import { Waiting } from './dead-ends';
import icon from './icon.svg';
import { MainMenu } from './main-menu';
import { TopBar } from './top-bar';

export function Layout(): ReactNode {
  const isPhone = useIsPhone();
  const tenantId = useOptionalTenantId();
  const [menuOpen, setMenuOpen] = useState(false);
  const closeMenu = (): void => setMenuOpen(false);

  // The key drops all that was typed or read under another tenant.
  return (
    <div key={tenantId} className="layout">
      {isPhone ? (
        <Drawer
          open={menuOpen}
          placement="left"
          size={260}
          title="ScanVend"
          styles={{ body: { padding: 0 } }}
          onClose={closeMenu}
        >
          <MainMenu onChoose={closeMenu} />
        </Drawer>
      ) : (
        <aside className="side">
          <Link to="/" className="brand">
            <img src={icon} alt="" width={28} height={28} />
            ScanVend
          </Link>
          <MainMenu />
        </aside>
      )}
      <div className="beside">
        <TopBar onMenu={() => setMenuOpen(true)} />
        <main className="content">
          <DialogHost>
            <CurrentPage />
          </DialogHost>
        </main>
      </div>
      <ScrollRestoration getKey={({ pathname }) => pathname} />
    </div>
  );
}

function CurrentPage(): ReactNode {
  return useNavigation().state === 'loading' ? <Waiting /> : <Outlet />;
}
