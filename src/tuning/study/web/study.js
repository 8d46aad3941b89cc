"use strict";

function summaryOf(study) {
  const taken = study.cells.reduce((sum, cell) => sum + cell.repeats, 0);
  const counted = (label, count, tone, note) =>
    ({ label, value: Format.count(count), tone: count > 0 ? tone : null, note });
  const hosts = Records.hostsOf(study);
  const ofPoints = `of ${Format.counted(study.cells.length, "point")}`;
  return [
    taken < study.planned && element("p.notice.warn",
      `This study is not finished: it has ${Format.count(taken)} of its ` +
      `${Format.count(study.planned)} measurements. The same command resumes it.`),
    Dom.tiles([
      counted("Runs", study.environment.runs.length, null, `of ${Format.counted(study.scripts.length, "script")}`),
      counted("Measurements", taken, null, `${Format.counted(study.environment.repeats, "repeat")} a point`),
      counted("Cores", hosts.reduce((sum, host) => sum + host.cores, 0), null,
        `on ${Format.counted(hosts.length, "host")}`),
      counted("Failed", study.cells.filter((cell) => cell.error_code).length, "bad", ofPoints),
      counted("More ranks than cores", study.cells.filter((cell) => cell.oversubscribed).length,
        "warn", ofPoints),
    ]),
  ];
}

Page.show(async () => {
  const study = await Page.data("study");
  return [
    element("h1", study.title),
    study.description !== "" && element("p.lead", study.description.trim().replace(/(?<!\n)\n(?!\n)/g, " ")),
    summaryOf(study),
    Scaling.strong(study),
    Scaling.weak(study),
    Sweeps.spoolCard(study),
    Sweeps.flipsCard(study),
    Sweeps.axisCards(study),
    Sweeps.predictionCard(study),
    Scaling.timeSplit(study),
    Records.pointsCard(study),
    Records.environmentCard(study),
  ];
});
