// The select list, TRANSFORM, and window specifications.
parser grammar SelectClauseParser;

selectClause
    : KW_SELECT (hint=QUERY_HINT ({this.spark}? QUERY_HINT)*)? quantifier=(KW_ALL | KW_DISTINCT)?
      items+=selectItem (COMMA items+=selectItem)* ({this.spark}? script=scriptClause)?         # selectList
    | {!this.spark}? KW_SELECT hint=QUERY_HINT? KW_TRANSFORM LPAREN inputs=argumentList RPAREN script=scriptClause # selectTransform
    | (KW_MAP | KW_REDUCE) inputs=argumentList script=scriptClause                                             # selectMapReduce
    ;

selectItem
    : columns=allColumns
    | item=expression (KW_AS? aliases+=identifier | KW_AS LPAREN aliases+=identifier (COMMA aliases+=identifier)* RPAREN)?
    ;

allColumns
    : (parts+=identifier DOT (parts+=identifier DOT (parts+=identifier DOT)?)?)? STAR ({this.spark}? except=exceptColumns)?
    ;

argument
    : columns=allColumns
    | {this.spark}? special=sparkArgument
    | self=expression
    ;

argumentList : items+=argument (COMMA items+=argument)* ;

scriptClause
    : inputFormat=rowFormat? (KW_RECORDWRITER writer=StringLiteral)?
      KW_USING program=StringLiteral
      (KW_AS (LPAREN outputs=scriptColumns RPAREN | outputs=scriptColumns))?
      outputFormat=rowFormat? (KW_RECORDREADER reader=StringLiteral)?
    ;

scriptColumns
    : typed+=typedColumn (COMMA typed+=typedColumn)*
    | names+=identifier (COMMA names+=identifier)*
    ;

windowClause : keyword=KW_WINDOW definitions+=windowDefinition (COMMA definitions+=windowDefinition)* ;

windowDefinition : name=identifier KW_AS window=windowSpecification ;

windowSpecification
    : base=identifier
    | LPAREN base=identifier? partitioning=partitioningSpecification? frame=windowFrame? RPAREN
    ;

partitioningSpecification
    : KW_PARTITION KW_BY partition=keyList (order=orderByClause | {this.spark}? sort=sortByClause)?
    | order=orderByClause
    | distribute=distributeByClause (sort=sortByClause | {this.spark}? order=orderByClause)?
    | sort=sortByClause
    | cluster=clusterByClause
    ;

windowFrame : unit=(KW_ROWS | KW_RANGE) (only=frameBound | KW_BETWEEN lower=frameBound KW_AND upper=frameBound) ;

frameBound
    : amount=(KW_UNBOUNDED | Number) direction=(KW_PRECEDING | KW_FOLLOWING)
    | current=KW_CURRENT KW_ROW
    | {this.spark}? computed=value direction=(KW_PRECEDING | KW_FOLLOWING)
    ;
