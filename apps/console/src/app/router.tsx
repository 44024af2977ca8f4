import type { ReactNode } from 'react';
import { createBrowserRouter, type RouteObject } from 'react-router';
import { useHasRole, useOptionalTenantId } from '../frame';
import type { PublicRoute, Route } from '../frame/feature';
import { ChooseTenant, Crashed, Forbidden, NotFound, PageNotLoaded, Waiting } from './dead-ends';
import { FEATURES } from './features';
import { LoggedIn, LoggedOut } from './gates';

/** The router loads a page's script, since React would hold a `lazy` one back for 300 ms. */
function routeOf(
  { path, page }: PublicRoute,
  wrap = (shown: ReactNode): ReactNode => shown,
): RouteObject {
  return {
    path,
    async lazy() {
      const { default: Page } = await page().catch((cause: unknown) => {
        throw new PageNotLoaded(path, { cause });
      });
      return { element: wrap(<Page key={path} />) };
    },
    HydrateFallback: Waiting,
  };
}

function Guarded({ route, children }: { route: Route; children: ReactNode }): ReactNode {
  const allowed = useHasRole(route.roles);
  const tenantId = useOptionalTenantId();
  if (!allowed) return <Forbidden />;
  return route.needsTenant && tenantId === null ? <ChooseTenant /> : children;
}

const publicPages = FEATURES.flatMap(({ publicRoutes = [] }) => publicRoutes).map((route) =>
  routeOf(route),
);

const pages = FEATURES.flatMap(({ routes = [] }) => routes).map((route) =>
  routeOf(route, (shown) => <Guarded route={route}>{shown}</Guarded>),
);

export const router = createBrowserRouter(
  [
    { element: <LoggedOut />, errorElement: <Crashed />, children: publicPages },
    {
      element: <LoggedIn />,
      errorElement: <Crashed />,
      // The inner boundary keeps the menu when a page fails.
      children: [
        { errorElement: <Crashed />, children: [...pages, { path: '*', element: <NotFound /> }] },
      ],
    },
  ],
  { basename: import.meta.env.BASE_URL },
);
