import { bilingual } from '../words/bilingual';

export const HIGH_RISK_TEXT = bilingual(
  {
    reasonHint: '会和你的姓名一起记入审计日志',
    reasonMissing: '请填写操作原因',
    evidenceHint: '你看到了什么，或凭证存在哪里，如监控时间、照片、现场清点',
    evidenceMissing: '请填写核实依据',
    next: '下一步',
    back: '返回修改',
    confirm: '确认执行',
    check: '请再核对一遍。目前还没有任何改动，确认后立即生效。',
    unknown: '不确定这次操作是否已经生效',
    lookFirst: '没有收到明确的结果。请不要直接重做：先关闭窗口，查看最新状态和审计日志。',
    safeToRepeat: '没有收到明确的结果。可以在这个窗口里再提交一次，不会重复记录。',
    mayBeDone:
      '之前那次提交可能已经生效。在这个窗口里继续不会重复记录；关闭后请先核对，不要直接重做。',
    again: '再提交一次',
  },
  {
    reasonHint: 'It goes into the audit log with your name',
    reasonMissing: 'Give a reason',
    evidenceHint: 'What you saw, or where it is kept: a camera and time, a photo, a count',
    evidenceMissing: 'Say what this rests on',
    next: 'Continue',
    back: 'Back',
    confirm: 'Confirm',
    check: 'Check once more. Nothing has changed yet, and it takes effect when you confirm.',
    unknown: 'It is not known whether this happened',
    lookFirst:
      'No clear result came back. Do not just do it again: close this, and look at the present state and the audit log.',
    safeToRepeat:
      'No clear result came back. Sent again from this dialog, it is not recorded twice.',
    mayBeDone:
      'The earlier try may have taken effect. Going on in this dialog does not record it twice. If you close it, check before doing it again.',
    again: 'Send it again',
  },
);
