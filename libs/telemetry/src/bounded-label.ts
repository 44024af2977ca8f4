/** Outsiders' text as a label. Each value is a series for good, so later ones become `other`. */
export class BoundedLabel {
  static readonly OTHER = 'other';
  private readonly seen = new Set<string>();

  constructor(private readonly limit: number) {}

  of(text: string): string {
    if (this.seen.size < this.limit) this.seen.add(text);
    return this.seen.has(text) ? text : BoundedLabel.OTHER;
  }
}
