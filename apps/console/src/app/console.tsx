import { QueryClientProvider } from '@tanstack/react-query';
import { App, ConfigProvider, type ThemeConfig } from 'antd';
import enUS from 'antd/es/locale/en_US';
import zhCN from 'antd/es/locale/zh_CN';
import dayjs from 'dayjs';
import 'dayjs/locale/zh-cn';
import { type ReactNode, useLayoutEffect } from 'react';
import { RouterProvider } from 'react-router/dom';
import { useText } from '../frame';
import { queryClient } from '../frame/api/query-client';
import { FeaturesContext } from '../frame/parts/problem-view';
import { FEATURES } from './features';
import { router } from './router';

const LOCALES = {
  zh: { antd: zhCN, dayjs: 'zh-cn', html: 'zh-CN' },
  en: { antd: enUS, dayjs: 'en', html: 'en' },
};

const IS_STILL = window.matchMedia('(prefers-reduced-motion: reduce)').matches;

const THEME: ThemeConfig = {
  // The rules come ready-made in antd.css, and the page writes only the values of their variables.
  zeroRuntime: true,
  hashed: false,
  token: {
    colorPrimary: '#0b7a5c',
    colorPrimaryBg: '#e6f4ef',
    colorPrimaryBgHover: '#d2ebe2',
    fontFamily:
      "-apple-system, 'Segoe UI', Roboto, Arial, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', 'WenQuanYi Micro Hei', 'WenQuanYi Zen Hei', sans-serif",
    colorLink: '#0b7a5c',
    colorTextDescription: 'rgba(0, 0, 0, 0.58)',
    motion: !IS_STILL,
  },
  components: {
    Segmented: { trackBg: '#e7ebe9' },
    Tag: { colorSuccess: '#237804', colorWarning: '#ad6800', colorError: '#cf1322' },
  },
};

const MESSAGES = { maxCount: 1 };

export function Console(): ReactNode {
  const locale = useText(LOCALES);
  useLayoutEffect(() => {
    dayjs.locale(locale.dayjs);
    document.documentElement.lang = locale.html;
  }, [locale]);

  return (
    <ConfigProvider
      locale={locale.antd}
      theme={THEME}
      wave={{ disabled: IS_STILL }}
      button={{ autoInsertSpace: false }}
    >
      <App message={MESSAGES}>
        <QueryClientProvider client={queryClient}>
          <FeaturesContext value={FEATURES}>
            <RouterProvider router={router} />
          </FeaturesContext>
        </QueryClientProvider>
      </App>
    </ConfigProvider>
  );
}
