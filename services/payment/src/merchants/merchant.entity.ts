import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { SigningKey } from '../wechat/signature.js';

/** A tenant's account with WeChat Pay. */
@Entity()
export class Merchant {
  @PrimaryColumn('text')
  mchId!: string;

  @Column('text')
  tenantId!: string;

  /** Of the merchant's own certificate. */
  @Column('text')
  serial!: string;

  @Column('bytea')
  sealedPrivateKey!: Buffer;

  @Column('bytea')
  sealedApiV3Key!: Buffer;

  @Column('bytea', { nullable: true })
  sealedFormerApiV3Key!: Buffer | null;

  /** Changes with any of its keys, WeChat's included, which tells each replica to reload them. */
  @Column('uuid')
  revision!: string;
}

/** A key with which WeChat signs what it sends to one merchant. */
@Entity('wechat_key')
export class WeChatKey {
  @PrimaryColumn('text')
  mchId!: string;

  @PrimaryColumn('text')
  keyId!: string;

  @Column('text')
  kind!: SigningKey['kind'];

  @Column('text')
  publicKeyPem!: string;

  /** A certificate's own end, or soon after the key was replaced. */
  @Column('timestamptz', { nullable: true })
  expiresAt!: Date | null;
}

/** A tenant's mini-program, and the account that its new orders are paid into. */
@Entity()
export class App {
  @PrimaryColumn('text')
  appId!: string;

  @Column('text')
  tenantId!: string;

  @Column('text')
  mchId!: string;

  @Column('bytea')
  sealedSecret!: Buffer;

  @Column({ type: 'timestamptz', insert: false, update: false })
  registeredAt!: Date;
}

/** What each sealed value is bound to. Stored secrets cannot be opened if these change. */
export const ownerOf = {
  privateKey: (mchId: string): string => `merchant ${mchId} private key`,
  apiV3Key: (mchId: string): string => `merchant ${mchId} APIv3 key`,
  appSecret: (appId: string): string => `app ${appId}`,
};
