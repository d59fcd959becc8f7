// Repositories keep scripts for other databases beside their Hive scripts, under the same extension.
import type { AstNode } from "../base/ast.js";
import { hasErrors, warningAt } from "../base/diagnostic.js";
import type { Options } from "../base/options.js";
import type { Finding, Source } from "../base/source.js";
import type { TrialOptions } from "../engine/any-hive.js";
import { ScriptReader } from "./script/reader.js";

interface Signs {
  /** What stands at the top of a file, as its tools write a dump. It counts even beside a STRING column. */
  readonly header: RegExp;
  /** What nobody writes in Hive by mistake. One is enough. */
  readonly certain: RegExp;
  /** What a person who is used to it may write in Hive by mistake. */
  readonly habits: readonly RegExp[];
}

const DATABASES: Readonly<Record<string, Signs>> = {
  MySQL: {
    header:
      /^-- (?:MySQL|MariaDB) dump|^-- phpMyAdmin SQL Dump|Navicat (?:MySQL|Premium)[^]{0,300}?MySQL|^SQLyog |^\/\*!\d{5} /m,
    certain:
      /\bengine\s*=\s*(?:innodb|myisam|memory|ndb)|^[ \t]*delimiter\s+\S|\bon\s+duplicate\s+key\s+update\b|\bdefault\s+(?:charset|character\s+set)\b|\bforeign_key_checks\b|\bset\s+names\s+utf8|\bflush\s+privileges\b|\bload\s+data\s+(?:local\s+)?infile\s|\bcollate[\s=]+utf8\w*_ci\b/im,
    habits: [
      /\bauto_increment\b/i,
      /\b(?:big|tiny|small)?int\(\d+\)/i,
      /\bunsigned\b/i,
      /\b(?:long|medium)(?:text|blob)\b/i,
      /,\s*(?:unique\s+)?key\s+[`\w]+\s*\(/i,
      /\benum\s*\(/i,
      /\w\s+datetime\s+not\s+null\b/i,
    ],
  },
  Oracle: {
    header: /^--\s+DDL for (?:Table|Index|Sequence|View) /m,
    certain:
      /\bcreate\s+or\s+replace\s+(?:editionable\s+)?package\b|\bdbms_\w+\.\w|\bpctfree\s+\d|\bset\s+(?:serveroutput\s+on|define\s+off)\b|\bwhenever\s+sqlerror\b|%rowtype\b|\bnocache\b|\bvarchar2\s*\(\d+\s+(?:byte|char)\)|^[ \t]*end(?:\s+\w+)?;\s*^\/[ \t]*$/im,
    habits: [
      /\bn?varchar2\b/i,
      /\w\s+number\s*(?:\(|,|not\b)/i,
      /\bsysdate\b(?!\s*\()/i,
      /\btablespace\b/i,
      /\.nextval\b/i,
      /\(\+\)/,
      /\bconnect\s+by\b/i,
      /\bcreate\s+sequence\b/i,
      /\w\s+clob\b/i,
      /\brownum\s*[<=]/i,
    ],
  },
  PostgreSQL: {
    header: /^-- PostgreSQL database (?:cluster )?dump/m,
    certain:
      /\blanguage\s+plpgsql\b|\bset\s+search_path\b|\bpg_catalog\.|\bcreate\s+extension\b|^\\(?:c|connect|copy|i|set)\s|\bon\s+conflict\b[^;]{0,200}?\bdo\s+(?:nothing|update)\b|\bfrom\s+stdin\b|\b(?:as|do)\s+\$\w*\$|\b(?:big)?serial\s+(?:not\s+null\s+)?primary\s+key\b/im,
    habits: [
      /\w\s+(?:big)?serial\s*(?:,|not\b)/i,
      /\w\s+(?:jsonb|bytea|timestamptz)\b/i,
      /\bcharacter\s+varying\b/i,
      /\bwithout\s+time\s+zone\b/i,
      /\bowner\s+to\b/i,
      /\bcreate\s+sequence\b/i,
      /\bdistinct\s+on\s*\(/i,
      /\busing\s+(?:btree|gin)\b/i,
      /\breturning\s/i,
      /[\w)]::\w/,
      /\bdelete\s+from\s+[\w.]+(?:\s+\w+)?\s+using\s/i,
      /\bcreate\s+temp\s+table\b/i,
      /\bupdate\s+[\w.]+\s+\w+\s+set\s[^;]{0,500}?\sfrom\s/i,
    ],
  },
  "SQL Server": {
    header: /^\/\*{6} Object: /m,
    certain: /\b(?:into|table|from)\s+\[\w[\w ]*\]|^go[ \t]*\r?$|\bset\s+(?:ansi_nulls|nocount|identity_insert)\s/im,
    habits: [
      /\bnvarchar\b/i,
      /\bidentity\s*\(\d/i,
      /\bselect\s+top\s+\d/i,
      /\bgetdate\(\)/i,
      /\bdbo\./i,
      /\(nolock\)/i,
    ],
  },
  Flink: {
    header: /\(\s*'connector(?:\.type)?'\s*=|\bproctime\(\)/i,
    certain: /\bset\s+table\.(?:exec|optimizer)\.|\bproctime\(\)/i,
    habits: [],
  },
};

/** What only Hive and Spark have. Most of their scripts show one within a few lines. */
const OURS =
  /\binsert\s+overwrite\b|\bstored\s+(?:as|by)\s|\bpartitioned\s+by\s*\(|\blateral\s+view\b|\bset\s+(?:hive|mapred|mapreduce|tez|spark)[.v]|\btblproperties\b|\brow\s+format\s+(?:delimited|serde)\b|\bexternal\s+table\b|[\w`]\s+string\s*(?:[,)]|comment\b)/i;
/** Habits alone make a file foreign only if this share of its statements fails. */
const LEAST_FAILING = 1 / 3;
const HEADER_LENGTH = 2000;
const COMMENT_OR_STRING = /--.*|\/\*[^]*?(?:\*\/|$)|'[^']*(?:'|$)/g;

interface Suspicion {
  readonly database: string;
  readonly isCertain: boolean;
}

const NAMED_DATABASES = Object.entries(DATABASES);
/** This outweighs even a header. */
const OUR_CLAUSE = /^[ \t]*(?:stored as|row format|partitioned by|insert overwrite) /im;

function suspicionOf(text: string): Suspicion | undefined {
  const top = text.slice(0, HEADER_LENGTH);
  const announced = OUR_CLAUSE.test(text) ? undefined : NAMED_DATABASES.find(([, { header }]) => header.test(top));
  if (announced) return { database: announced[0], isCertain: true };
  // Most scripts are settled by a sign that plainly is in no comment or string.
  const sign = text.search(OURS);
  if (sign >= 0 && !/--|'|\/\*/.test(text.slice(text.lastIndexOf("\n", sign) + 1, sign))) return undefined;
  const code = text.replace(COMMENT_OR_STRING, " ");
  if (sign >= 0 && OURS.test(code)) return undefined;
  const proven = NAMED_DATABASES.find(([, { certain }]) => certain.test(code));
  const found =
    proven ?? NAMED_DATABASES.find(([, { habits }]) => habits.filter((habit) => habit.test(code)).length >= 2);
  return found && { database: found[0], isCertain: proven !== undefined };
}

/** Every database takes a DROP TABLE and an INSERT of constants, so that these parse says nothing. */
function isCommonToAll(ast: AstNode | undefined): boolean {
  if (ast?.type === "TOK_DROPTABLE") return true;
  const first = ast?.type === "TOK_QUERY" ? ast.children.at(0) : undefined;
  return first?.type === "TOK_INSERT" && first.children.at(0)?.type === "TOK_INSERT_INTO";
}

function isBorneOut({ isCertain }: Suspicion, source: Source, options: Options): boolean {
  if (!isCertain && /\.(?:hql|q)$/i.test(source.file ?? "")) return false;
  let [count, failing] = [0, 0];
  const trial: TrialOptions = { ...options, readFile: undefined, isTrial: true };
  for (const { ast, diagnostics } of new ScriptReader(trial).read(source)) {
    const fails = hasErrors(diagnostics);
    if (fails) failing++;
    if (fails || !isCommonToAll(ast)) count++;
    if (isCertain && failing > 0) return true;
  }
  return failing > 0 && failing >= count * LEAST_FAILING;
}

/** The one diagnostic of a file that is for another database. A script of ours with many mistakes has none. */
export function foreignFinding(source: Source, options: Options): Finding | undefined {
  const suspicion = suspicionOf(source.text);
  if (!suspicion || !isBorneOut(suspicion, source, options)) return undefined;
  const problem = {
    ...warningAt({ start: 0, end: 0 }, "not-hive", `this file is for ${suspicion.database}, so it is not read`),
    hint: "list it under `ignore` in hiveql.config.json",
  };
  return { diagnostic: source.locate(problem), source };
}
