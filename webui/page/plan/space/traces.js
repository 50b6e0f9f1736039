// Draws the way of each TCP over the 3D view, with its zones, and the gap of a check's moment.

import { measure } from "../../core/i18n.js";
import { write } from "../grid.js";
import { tcpAt, toneOfRobot } from "./tracks.js";

/** @import { Sheet } from "../sheet.js" */

/**
 * @param {Sheet} sheet
 * @param {number[]} places x, y, z, x, y, z…
 */
function trace(sheet, places) {
  const { camera, pen } = sheet;
  pen.beginPath();
  for (let i = 0; i < places.length; i += 3) pen.lineTo(...camera.point(places.slice(i, i + 3)));
  pen.stroke();
}

/**
 * @param {Sheet} sheet
 * @param {Plan.Playback} playback
 * @param {boolean} faint
 */
export function paintTraces(sheet, playback, faint) {
  const { pen } = sheet;
  const strength = faint ? 0.35 : 1;
  /** @type {number[][]} */
  const labelled = [];
  pen.textAlign = "center";
  for (const track of playback.tracks) {
    const { tcp, before, stops, zones, times } = track;
    const tone = toneOfRobot(playback, track.robot);
    pen.globalAlpha = 0.7 * strength;
    sheet.use("unknown", 1.25, [4, 4]);
    if (before) trace(sheet, before);
    pen.globalAlpha = 0.17 * strength;
    sheet.use("odd", 6);
    for (const { enter, leave } of zones) trace(sheet, tcp.filter((_, i) => times[Math.floor(i / 3)] >= enter && times[Math.floor(i / 3)] <= leave));
    pen.globalAlpha = 0.8 * strength;
    sheet.use(tone, 1.1);
    trace(sheet, tcp);
    sheet.stamp(stops.filter(({ weld }) => !weld).map(({ at }) => at), "ring", tone, 8);
    for (const { name, enter } of zones) {
      const [x, y] = sheet.camera.point(tcpAt(track, enter));
      if (labelled.some(([otherX, otherY]) => Math.abs(x - otherX) < 24 && Math.abs(y - otherY) < 14)) continue;
      labelled.push([x, y]);
      write(sheet, name, x, y - 12, "odd");
    }
  }
  pen.globalAlpha = 1;
}

/**
 * @param {Sheet} sheet
 * @param {Plan.Moment} moment
 */
export function paintGap(sheet, { from, to, distance }) {
  if (!from || !to) return;
  const { camera, pen } = sheet;
  const [x, y] = camera.point(from);
  sheet.use("text", 2);
  sheet.line([[x, y], camera.point(to)]);
  sheet.stamp([from, to], distance > 0 ? "dot" : "cross", "text", distance > 0 ? 10 : 16);
  sheet.use("text", 1);
  sheet.line([[x + 6, y - 6], [x + 26, y - 26]]);
  pen.save();
  pen.textAlign = "left";
  pen.font = pen.font.replace("11px", "600 13px");
  write(sheet, `${measure(distance, 1)} mm`, x + 29, y - 31, "text");
  pen.restore();
}
