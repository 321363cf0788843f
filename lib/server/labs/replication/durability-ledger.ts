/** Checks each acknowledged write against what the log turns out to hold at its offset. */
export class DurabilityLedger {
  acknowledged = 0;
  readBack = 0;
  lost = 0;
  nextOffset = 0;
  private unchecked: { offset: number; value: string }[] = [];
  private readonly valuesByOffset = new Map<number, string>();

  recordAcknowledged(offset: number, value: string): void {
    this.acknowledged += 1;
    this.unchecked.push({ offset, value });
    this.check();
  }

  recordRead(records: { offset: number; value: string }[]): void {
    for (const { offset, value } of records) {
      this.valuesByOffset.set(offset, value);
      this.nextOffset = Math.max(this.nextOffset, offset + 1);
    }
    this.check();
  }

  private check(): void {
    for (const { offset, value } of this.unchecked) {
      if (offset >= this.nextOffset) continue;
      if (this.valuesByOffset.get(offset) === value) this.readBack += 1;
      else this.lost += 1;
    }
    this.unchecked = this.unchecked.filter(({ offset }) => offset >= this.nextOffset);
  }
}
