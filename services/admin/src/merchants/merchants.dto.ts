import { ApiProperty } from '@nestjs/swagger';
import {
  type MerchantSummary,
  nameOf,
  namesOf,
  toDate,
  WeChatKeyKind,
  type WeChatKeySummary,
} from '#libs/contracts';
import { TextField } from '#libs/http';
import { HighRiskRequest } from '../high-risk/high-risk.dto.js';
import { Page } from '../paging.js';

const MAX_PEM_LENGTH = 8_192;

export class MerchantRequest extends HighRiskRequest {
  @TextField(64)
  tenantId!: string;

  @TextField(32, { description: "The mini-program's AppID." })
  appId!: string;

  @TextField(128, { description: "The mini-program's AppSecret." })
  appSecret!: string;

  @TextField(32, { description: 'The APIv3 key.' })
  apiV3Key!: string;

  @TextField(64, { description: "The serial of the merchant's API certificate, in hexadecimal." })
  merchantSerial!: string;

  @TextField(MAX_PEM_LENGTH, { description: 'The text of apiclient_key.pem.' })
  merchantPrivateKeyPem!: string;

  @TextField(100, {
    optional: true,
    description: "The id of WeChat Pay's public key. Without it, platform certificates are used.",
  })
  wechatKeyId?: string;

  @TextField(MAX_PEM_LENGTH, { optional: true, description: 'The key that wechatKeyId names.' })
  wechatPublicKeyPem?: string;
}

/** What was registered, without its secrets. */
export class RegistrationReply {
  @ApiProperty()
  mchId!: string;

  @ApiProperty()
  tenantId!: string;

  @ApiProperty()
  appId!: string;

  @ApiProperty()
  merchantSerial!: string;

  @ApiProperty({ type: String, nullable: true, description: 'Null with platform certificates.' })
  wechatKeyId!: string | null;
}

class WeChatKeyReply {
  @ApiProperty()
  readonly id: string;

  @ApiProperty({ enum: namesOf(WeChatKeyKind) })
  readonly kind: string;

  @ApiProperty({ type: Date, nullable: true, description: 'Only a certificate expires.' })
  readonly expiresAt: Date | null;

  constructor({ id, kind, expiresAt }: WeChatKeySummary) {
    this.id = id;
    this.kind = nameOf(WeChatKeyKind, kind);
    this.expiresAt = expiresAt ? toDate(expiresAt) : null;
  }
}

export class MerchantReply {
  @ApiProperty()
  readonly mchId: string;

  @ApiProperty()
  readonly tenantId: string;

  @ApiProperty()
  readonly merchantSerial: string;

  @ApiProperty({ type: [String] })
  readonly appIds: string[];

  @ApiProperty({ type: [WeChatKeyReply], description: 'The keys with which WeChat signs.' })
  readonly wechatKeys: WeChatKeyReply[];

  constructor(merchant: MerchantSummary) {
    this.mchId = merchant.mchId;
    this.tenantId = merchant.tenantId;
    this.merchantSerial = merchant.merchantSerial;
    this.appIds = merchant.appIds;
    this.wechatKeys = merchant.wechatKeys.map((key) => new WeChatKeyReply(key));
  }
}

export class MerchantPage extends Page<MerchantReply> {
  @ApiProperty({ type: [MerchantReply] })
  items!: MerchantReply[];
}
