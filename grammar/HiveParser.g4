// The root of the SQL grammar. docs/grammar.md says how to change it.
parser grammar HiveParser;

options { tokenVocab = HiveLexer; }

import
    IdentifiersParser, ExpressionParser, TypeParser, CommonParser,
    QueryParser, SelectClauseParser, FromClauseParser, DmlParser,
    CreateTableParser, AlterTableParser, IcebergParser, DatabaseParser, ShowParser,
    AccessControlParser, OperationsParser, ResourcePlanParser, RetiredParser,
    SparkExpressionParser, SparkQueryParser, SparkStatementParser, SparkPipeParser, SparkScriptParser,
    DeltaParser, SparkIcebergParser, DatabricksParser;

@members {
static override readonly variants = ["hive4", "hive3", "hive2", "hive1", "spark"];

private readonly spark = this.variant === "spark";

private hiveBefore(version: number): boolean {
    return !this.spark && this.variant < `hive${version}`;
}
}

singleStatement : (self=statement | {this.spark}? script=compoundStatement) EOF ;

statement
    : self=plainStatement                                                                       # unexplained
    | KW_EXPLAIN choices+=explainOption* body=plainStatement                                    # explained
    | {!this.spark}? KW_EXPLAIN KW_REWRITE body=query                                            # explainedRewrite
    ;

explainOption
    : {this.spark}? token=(KW_CODEGEN | KW_COST)
    | token=( KW_EXTENDED | KW_FORMATTED | KW_DEPENDENCY | KW_LOGICAL | KW_AUTHORIZATION | KW_ANALYZE
            | KW_REOPTIMIZATION | KW_LOCKS | KW_AST | KW_DEBUG | KW_DDL )
    | token=KW_CBO cost=(KW_COST | KW_JOINCOST)?
    | token=KW_VECTORIZATION only=KW_ONLY? detail=(KW_SUMMARY | KW_OPERATOR | KW_EXPRESSION | KW_DETAIL)?
    ;

plainStatement
    : select=query
    | {this.spark}? sparkOther=sparkStatement
    | {this.spark}? delta=deltaStatement
    | {this.spark}? databricks=databricksStatement
    | dml=dmlStatement
    | table=tableStatement
    | alter=alterStatement
    | database=databaseStatement
    | show=showStatement
    | {!this.spark}? privileges=accessStatement
    | {!this.spark}? operations=operationsStatement
    | {!this.spark}? plans=resourcePlanStatement
    | {this.hiveBefore(3)}? index=indexStatement
    ;
