import { ApiProperty } from '@nestjs/swagger';
import { TextField } from '#libs/http';

export class TenantRequest {
  @TextField(100)
  name!: string;
}

export class TenantReply extends TenantRequest {
  @ApiProperty()
  id!: string;
}

export class StoreRequest {
  @TextField(64)
  tenantId!: string;

  @TextField(100)
  name!: string;
}

export class StoreReply extends StoreRequest {
  @ApiProperty()
  id!: string;
}
