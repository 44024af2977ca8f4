import type { Message } from '@bufbuild/protobuf';
import type { CallContract, Fields, Refusal } from '#libs/contracts';

/** One way to the centre. `KeepLink` decides when it is opened and closed. */
export interface CentreLink {
  readonly name: 'leaf' | 'https';

  /** Throws unless a probe crosses. Afterwards it calls `doubt` at any sign of a break. */
  open(doubt: () => void, stopping: AbortSignal): Promise<void>;

  /** Also follows an `open` that has thrown. */
  close(): Promise<void>;

  /** Throws if there is no answer from the centre itself. */
  call<Request extends Message, Response extends Message>(
    contract: CallContract<Request, Response>,
    request: Fields<NoInfer<Request>>,
  ): Promise<Response | Refusal>;
}
