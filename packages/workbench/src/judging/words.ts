import { plural } from "@plumbline/display";
import type { Settling } from "@plumbline/trials";

export function labelUrl(rubric: string, size?: number): string {
  return `/label?${new URLSearchParams({ rubric, ...(size && { size: String(size) }) })}`;
}

const OUTLOOKS = {
  settled: "The last calibration shows that the judge passes the gate.",
  fails: "By its last calibration the judge fails the gate, and more labels alone will not do.",
  "too-alike": "The labels are too alike to settle the gate. It needs some of another level.",
  unprovable: "The gate asks for 100%, which no number of labels can prove.",
};

export function describeSettling(settling: Settling): string {
  if (settling.outlook !== "open") return OUTLOOKS[settling.outlook];
  const { more, isCalibrated } = settling;
  const miss = isCalibrated ? "no further miss since the last calibration" : "no miss";
  const basis = isCalibrated
    ? ""
    : " This judge has not been calibrated on this rubric as it stands.";
  return more === 0
    ? `That is enough to settle the gate, assuming ${miss}. Calibrate to find out.`
    : `${plural(more, "more label")} would settle the gate, assuming ${miss}.${basis}`;
}
