import { resolve } from 'node:path';
import type { UserConfigExport } from '@tarojs/cli';
import type { IH5Config } from '@tarojs/taro/types/compile';

const gatewayUrl = (process.env.GATEWAY_URL ?? 'http://127.0.0.1:7100').replace(/\/+$/, '');
if (!/^https?:\/\/[^\s?#]+$/.test(gatewayUrl)) {
  throw new Error(`GATEWAY_URL must be an address like https://api.example.com, not ${gatewayUrl}`);
}

/** `npm start` waits for the web build. */
const FAST_MINIFIER = {
  jsMinimizer: 'esbuild',
  esbuild: { minify: { enable: true, config: { target: 'es2020' } } },
} as const;

type Chain = Parameters<NonNullable<IH5Config['webpackChain']>>[0];

function quieten(chain: Chain): void {
  chain.performance.hints(false);
  chain.plugins.delete('webpackbar');
}

const config: UserConfigExport = {
  projectName: 'scanvend',
  framework: 'react',
  compiler: { type: 'webpack5', prebundle: { enable: false } },
  sourceRoot: 'src',
  outputRoot: `dist/${process.env.TARO_ENV ?? 'weapp'}`,
  ...(process.env.TARO_ENV === 'h5' && FAST_MINIFIER),
  designWidth: 750,
  deviceRatio: { 750: 1 },
  defineConstants: { GATEWAY_URL: JSON.stringify(gatewayUrl) },
  mini: {
    // These ship syntax that older phones cannot parse.
    compile: { include: ['swr', 'zustand'].map((name) => resolve('node_modules', name)) },
    miniCssExtractPluginOption: { ignoreOrder: true },
    webpackChain: quieten,
  },
  h5: {
    publicPath: '/app/',
    router: { mode: 'hash' },
    miniCssExtractPluginOption: { ignoreOrder: true },
    postcss: { pxtransform: { enable: true, config: { maxRootSize: 22 } } },
    webpackChain(chain) {
      quieten(chain);
      // Taro would give each page its own copy of what they share.
      chain.optimization.splitChunks({
        cacheGroups: { shared: { name: 'shared', minChunks: 2, priority: 1 } },
      });
    },
  },
};

export default config;
