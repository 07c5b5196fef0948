import type { CompletionSource } from "@codemirror/autocomplete";
import { keywordCompletionSource, SQLDialect } from "@codemirror/lang-sql";
import { LanguageSupport } from "@codemirror/language";

const KEYWORDS = `add all alter and any as asc asof at attach backfill before begin between by call
  cascade case cast changes clone cluster column comment commit copy create cross data database
  declare default define delete deploy desc describe distinct downstream drop dynamic else end
  except exception exclude execute exists expectation explain file for format from frozen frozen_lock
  full function grant group having if ilike immutable in initialize inner insert intersect interval
  into is join lateral left like limit list matched merge metric not nulls offset on or order outer
  over overwrite partition pivot plan procedure project qualify recursive refresh refresh_mode rename
  replace resume return returns revoke right role rollback rows sample scheduler schema select
  sequence set show stage stream suspend swap table tables target_lag task temporary then to
  transient truncate undrop union unpivot unset update use user using values view warehouse when
  where with within`;
const TYPES = `array bigint binary boolean char date datetime decimal double float int integer number
  numeric object real smallint string text time timestamp timestamp_ltz timestamp_ntz timestamp_tz
  varchar variant`;

export const dialect = SQLDialect.define({
  keywords: KEYWORDS.replace(/\s+/g, " "),
  types: TYPES.replace(/\s+/g, " "),
  backslashEscapes: true,
  slashComments: true,
  caseInsensitiveIdentifiers: true,
});

const anyKeyword = keywordCompletionSource(dialect, true);
const keyword: CompletionSource = (context) =>
  context.matchBefore(/\.\w*$/) ? null : anyKeyword(context);

export const plainSql = new LanguageSupport(
  dialect.language,
  dialect.language.data.of({ autocomplete: keyword }),
);
