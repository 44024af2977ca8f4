import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { applyDecorators } from '@nestjs/common';
import { IsOptional, Matches, ValidateIf } from 'class-validator';
import { DEFAULT_RATE_LIMIT_PER_MINUTE, RateLimitSetting } from '#libs/http';
import {
  ChoiceSetting,
  FolderSetting,
  InProduction,
  IntegerSetting,
  isPublicUrl,
  KeySetting,
  PublicUrlSetting,
  StatefulSettings,
  TextSetting,
  UrlSetting,
} from '#libs/runtime';
import type { Sandbox } from './conversion/sandbox.js';

const MIB = 2 ** 20;
const HOUR_MS = 3_600_000;

type StoreKind = 'folder' | 's3';

function OnlyFor(store: StoreKind): PropertyDecorator {
  return ValidateIf((settings: DocumentSettings) => settings.fileStore === store);
}

/** The S3 client takes a host and a port, and would silently drop the rest of a URL. */
function OriginSetting(name: string): PropertyDecorator {
  const message = `${name} must be http:// or https://, a host and perhaps a port, with no path`;
  return applyDecorators(
    Matches(/^https?:\/\/[^/?#@]+\/?$/, { message }),
    UrlSetting(name, ['http', 'https']),
  );
}

export class DocumentSettings extends StatefulSettings {
  @ChoiceSetting('FILE_STORE', ['folder', 's3'])
  fileStore: StoreKind = 'folder';

  /** Shared by all replicas. */
  @OnlyFor('folder')
  @FolderSetting('FILES_DIR')
  filesDir!: string;

  /** Where phones and agents reach this service's port. */
  @OnlyFor('folder')
  @PublicUrlSetting('PUBLIC_URL')
  publicUrl!: string;

  @OnlyFor('folder')
  @KeySetting('SECRETS_KEY')
  secretsKey!: string;

  @OnlyFor('s3')
  @InProduction(
    'S3_PUBLIC_ENDPOINT, or else S3_ENDPOINT, must start with https:// and not be on loopback',
    (endpoint, { s3PublicEndpoint = endpoint }: DocumentSettings) => isPublicUrl(s3PublicEndpoint),
  )
  @OriginSetting('S3_ENDPOINT')
  s3Endpoint!: string;

  /** Where phones and agents reach the store, if that is elsewhere. URLs are signed for it. */
  @OnlyFor('s3')
  @IsOptional()
  @OriginSetting('S3_PUBLIC_ENDPOINT')
  s3PublicEndpoint?: string;

  @OnlyFor('s3')
  @TextSetting('S3_REGION', /^[\w-]+$/, 'the name of a region, such as us-east-1')
  s3Region = 'us-east-1';

  @OnlyFor('s3')
  @TextSetting(
    'S3_BUCKET',
    /^[a-z\d][a-z\d-]{1,61}[a-z\d]$/,
    '3 to 63 of a-z, 0-9 and inner hyphens',
  )
  s3Bucket!: string;

  @OnlyFor('s3')
  @TextSetting('S3_ACCESS_KEY')
  s3AccessKey!: string;

  @OnlyFor('s3')
  @TextSetting('S3_SECRET_KEY')
  s3SecretKey!: string;

  /** For one call, a whole file's transfer included. The grace of erasures allows for the ceiling. */
  @IntegerSetting('S3_TIME_LIMIT_MS', 1, 120_000)
  s3TimeLimitMs = 60_000;

  @FolderSetting('SCRATCH_DIR')
  scratchDir = join(tmpdir(), 'scanvend-document');

  @RateLimitSetting()
  rateLimitPerMinute = DEFAULT_RATE_LIMIT_PER_MINUTE;

  @IntegerSetting('MAX_DOCUMENT_BYTES', 1, 500 * MIB)
  maxDocumentBytes = 100 * MIB;

  @IntegerSetting('MAX_DOCUMENT_PAGES', 1, 10_000)
  maxDocumentPages = 1_000;

  @IntegerSetting('MAX_IMAGE_PIXELS', 1, 250_000_000)
  maxImagePixels = 100_000_000;

  @IntegerSetting('MAX_PRINT_FILE_BYTES', 1, 500 * MIB)
  maxPrintFileBytes = 200 * MIB;

  @IntegerSetting('MAX_PRINT_FILE_SIDES', 1, 10_000)
  maxPrintFileSides = 2_000;

  /** For each customer, in any 24 hours. */
  @IntegerSetting('MAX_DOCUMENTS_PER_DAY', 1, 1_000_000)
  maxDocumentsPerDay = 200;

  @IntegerSetting('MAX_PRINT_FILES_PER_DAY', 1, 1_000_000)
  maxPrintFilesPerDay = 500;

  @IntegerSetting('UPLOAD_URL_TTL_MS', 1, 24 * HOUR_MS)
  uploadUrlTtlMs = 900_000;

  @IntegerSetting('DOWNLOAD_URL_TTL_MS', 1, 24 * HOUR_MS)
  downloadUrlTtlMs = 300_000;

  /** From the upload, or from the end of the last order that prints it. */
  @IntegerSetting('FILE_RETENTION_MS', 1, 30 * 24 * HOUR_MS)
  fileRetentionMs = 24 * HOUR_MS;

  /** Threads in each replica for converting, and as many again for composing. */
  @IntegerSetting('PDF_WORKERS', 1, 64)
  pdfWorkers = 2;

  /** What PDFium may use for one task. WebAssembly gives it 2 GiB at most. */
  @IntegerSetting('PDF_MEMORY_BYTES', 32 * MIB, 2_000 * MIB)
  pdfMemoryBytes = 1_024 * MIB;

  /** What each converting program, such as LibreOffice, may use. */
  @IntegerSetting('PROGRAM_MEMORY_BYTES', 32 * MIB, 16_384 * MIB)
  programMemoryBytes = 2_048 * MIB;

  @ChoiceSetting('CONVERT_SANDBOX', ['bubblewrap', 'none'])
  convertSandbox: Sandbox = 'bubblewrap';

  @IntegerSetting('CONVERT_TIME_LIMIT_MS', 1, 600_000)
  convertTimeLimitMs = 120_000;

  /** How long a document waits for a replica that has died before another one takes it. */
  @IntegerSetting('CONVERT_LEASE_MS', 100, 600_000)
  convertLeaseMs = 15_000;

  @IntegerSetting('CONVERT_MAX_ATTEMPTS', 1, 10)
  convertMaxAttempts = 3;

  @IntegerSetting('CONVERT_RETRY_MS', 1, 60_000)
  convertRetryMs = 2_000;

  /** Waiting included. The ceiling keeps the answer inside the 50 s that callers wait. */
  @IntegerSetting('COMPOSE_TIME_LIMIT_MS', 1, 45_000)
  composeTimeLimitMs = 40_000;

  /** Likewise, inside 35 s. */
  @IntegerSetting('PREVIEW_TIME_LIMIT_MS', 1, 30_000)
  previewTimeLimitMs = 30_000;
}
