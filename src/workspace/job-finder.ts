import { concatenated, NONE } from "../base/collections.js";
import { warningAt } from "../base/diagnostic.js";
import { SetMap } from "../base/set-map.js";
import type { Finding } from "../base/source.js";
import { fileOfClaim, withoutClaimed } from "../hosts/claims.js";
import { type HostGap, type HostReading, type Job, keysOf } from "../hosts/job.js";
import { byRank, type Files, type WorkspaceFile } from "./files.js";
import { foreignFinding } from "../sql/foreign.js";
import { isPigJob, launchedJob, plainJob, unreadJob, type WorkspaceJob } from "./job.js";
import type { FrontEnds } from "./options.js";
import { SharedJobs } from "./shared-jobs.js";

/** What is known of one file. */
interface Entry {
  readonly file: WorkspaceFile;
  readonly reading: HostReading | undefined;
  /** The keys of the other files that it or its jobs looked for. */
  readonly lookups: string[];
  /** Absent while another file claims it. */
  jobs: readonly WorkspaceJob[] | undefined;
}

export interface JobListener {
  added(job: WorkspaceJob): void;
  removed(job: WorkspaceJob): void;
}

/** Turns files into jobs. After a change, it reads again only that file and those that looked for it. */
export class JobFinder {
  private readonly entries = new Map<string, Entry>();
  private readonly lookers = new SetMap<string, string>();
  private readonly claimers = new SetMap<string, Entry>();
  private readonly shared = new SharedJobs();
  private readonly stale = new Set<string>();

  constructor(
    private readonly files: Files,
    private readonly frontEnds: FrontEnds,
    private readonly listener: JobListener,
  ) {}

  /** The file was set or deleted. */
  touch(key: string): void {
    this.stale.add(key);
    if (this.entries.size === 0) return;
    for (const lookup of keysOf(key)) for (const looker of this.lookers.get(lookup)) this.stale.add(looker);
  }

  /** Makes a file's jobs anew once a file with the name that ends this path is set or deleted. */
  dependOn({ key }: WorkspaceFile, path: string): void {
    const [lookup] = keysOf(path);
    if (this.lookers.get(lookup).has(key)) return;
    this.lookers.add(lookup, key);
    this.entries.get(key)?.lookups.push(lookup);
  }

  startedBy(key: string): readonly WorkspaceJob[] {
    return this.entries.get(key)?.jobs ?? NONE;
  }

  update(): void {
    if (this.stale.size === 0) return;
    const affected = new Set(this.stale);
    for (const key of this.stale) {
      for (const claim of concatenated(this.withdraw(key), this.read(key))) affected.add(fileOfClaim(claim));
    }
    this.stale.clear();
    for (const key of affected) {
      const entry = this.entries.get(key);
      if (!entry) continue;
      const isClaimed = this.isClaimed(entry);
      // Which of a host file's calls are claimed may have changed.
      if (isClaimed || entry.reading) this.endJobs(entry);
      if (!isClaimed && !entry.jobs) this.startJobs(entry);
    }
  }

  /** Returns what it claimed. */
  private withdraw(key: string): readonly string[] {
    const entry = this.entries.get(key);
    if (!entry) return NONE;
    this.entries.delete(key);
    this.endJobs(entry);
    const claims = entry.reading?.claims ?? NONE;
    for (const lookup of entry.lookups) this.lookers.delete(lookup, key);
    for (const claimed of claims) this.claimers.delete(claimed, entry);
    return claims;
  }

  /** Returns what it claims. */
  private read(key: string): readonly string[] {
    const file = this.files.get(key);
    if (!file) return NONE;
    const { kind, source } = file;
    const isHost = kind !== "sql" && kind !== "other";
    const reading = isHost
      ? this.frontEnds.readHost?.(kind, source.file ?? "", source.text, this.files, file.options.variables)
      : undefined;
    const entry = { file, reading, lookups: [...(reading?.lookups ?? NONE)], jobs: undefined };
    const claims = reading?.claims ?? NONE;
    this.entries.set(key, entry);
    for (const lookup of entry.lookups) this.lookers.add(lookup, key);
    for (const claimed of claims) this.claimers.add(claimed, entry);
    return claims;
  }

  /** Of files that run each other, the first is taken to start it all. */
  private isClaimed(entry: Entry): boolean {
    for (const claimer of this.claimers.get(entry.file.key)) {
      const isMutual = this.claimers.get(claimer.file.key).has(entry);
      if (!isMutual || byRank(claimer.file, entry.file) < 0) return true;
    }
    return false;
  }

  private startJobs(entry: Entry): void {
    entry.jobs = [...new Set(this.jobsOf(entry))];
    for (const job of entry.jobs) if (this.shared.acquire(job)) this.listener.added(job);
  }

  private endJobs(entry: Entry): void {
    for (const job of entry.jobs ?? NONE) if (this.shared.release(job)) this.listener.removed(job);
    entry.jobs = undefined;
  }

  private jobsOf({ file, reading }: Entry): readonly WorkspaceJob[] {
    if (file.kind === "other") return NONE;
    if (!reading) {
      const job = plainJob(file);
      const foreign = isPigJob(job) ? undefined : foreignFinding(file.source, file.options);
      return [foreign ? unreadJob(file, [foreign]) : job];
    }
    const own = withoutClaimed(reading, (key) => this.claimers.get(key).size > 0);
    // People know a dbt model by its own file, not by the project that builds it.
    const owner = ({ at }: Job): WorkspaceFile => (file.kind === "dbt" ? this.files.get(at.file) : undefined) ?? file;
    const jobs = own.jobs.map((launch, index) => {
      const job = (): WorkspaceJob => launchedJob(owner(launch), launch, index, this.files);
      // A script that a scheduler or a driver calls is known by its own file too.
      const program = launch.program === undefined ? undefined : this.files.get(launch.program);
      return program ? this.shared.jobFor(launch, () => ({ ...job(), file: program })) : job();
    });
    const unread = own.gaps.map((gap) => this.findingOf(gap, file));
    return unread.length > 0 ? [...jobs, unreadJob(file, unread)] : jobs;
  }

  private findingOf(gap: HostGap, host: WorkspaceFile): Finding {
    const source = this.files.sourceOf(gap.file) ?? host.source;
    return { diagnostic: source.locate(warningAt(gap, gap.code, gap.message)), source };
  }
}
