import { calls } from './contract.js';
import { CatalogService } from './gen/scanvend/catalog/v1/catalog_pb.js';

export * from './gen/scanvend/catalog/v1/catalog_pb.js';

export const Catalog = calls('catalog', CatalogService);
