import { calls } from './contract.js';
import { CatalogService } from './gen/scanvend/catalog/v1/catalog_pb.js';

export * from './gen/scanvend/catalog/v1/catalog_pb.js';

export const Catalog = calls('catalog', CatalogService);

export const MAX_PAYOUT_WAIT_SECONDS = 3_600;
export const MAX_RECEIPT_LIMIT_SECONDS = 30 * 86_400;
