// Whole queries: CTEs, INSERT, set operations, VALUES, and the clauses from WHERE to LIMIT.
parser grammar QueryParser;

// Spark's UPDATE, DELETE and MERGE are here because they can follow a WITH. The visitor allows them only as a statement.
query
    : ctes=withClause?
      (fromFirst=fromFirstQuery | select=selectStatement | insert=insertClause inserted=innerQuery | {this.spark}? change=sparkDmlStatement)
    ;

// A query that starts with WITH or FROM, and so cannot be mistaken for a parenthesized join or expression.
leadingQuery
    : ctes=withClause (fromFirst=fromFirstQuery | select=selectStatement | insert=insertClause inserted=innerQuery)
    | fromFirst=fromFirstQuery
    ;

innerQuery : self=selectStatement | {this.spark}? leading=leadingQuery ;

definingQuery : ctes=withClause? (select=selectStatement | {this.spark}? fromFirst=fromFirstQuery) ;

withClause
    : KW_WITH ({this.spark}? recursive=KW_RECURSIVE)? definitions+=commonTableExpression (COMMA definitions+=commonTableExpression)*
    ;

commonTableExpression
    : name=identifier columns=columnList? ({this.spark}? KW_MAX KW_RECURSION KW_LEVEL Number)? (KW_AS | {this.spark}?) LPAREN body=query RPAREN
    ;

selectStatement : (first=querySpecification | LPAREN inner=innerQuery RPAREN) rest=queryRest ;

queryRest
    : operations+=setOperation*
      order=orderByClause? cluster=clusterByClause? distribute=distributeByClause? sort=sortByClause?
      (limit=limitClause ({this.hiveBefore(2)}? more=laterOperations)?)?
      ({this.spark}? pipes+=pipeClause)*
    ;

// Hive 1.1 lets each operand of a UNION end in a LIMIT of its own.
laterOperations : operation=setOperation rest=queryRest ;

setOperation : operator=setOperator (right=querySpecification | LPAREN inner=innerQuery RPAREN) ;

setOperator : kind=(KW_UNION | KW_INTERSECT | KW_EXCEPT | KW_MINUS) quantifier=(KW_ALL | KW_DISTINCT)? ;

querySpecification
    : select=selectClause from=fromClause? where=whereClause? groupBy=groupByClause? having=havingClause?
      window=windowClause? qualify=qualifyClause?                                               # selectQuery
    | {!this.spark}? rows=valuesClause                                                          # valuesQuery
    | {this.spark}? inline=inlineTable                                                          # inlineQuery
    | {this.spark}? KW_TABLE name=tableName                                                     # tableQuery
    | unknown=PLACEHOLDER                                                                       # unknownQuery
    ;

fromFirstQuery : operands+=fromFirstOperand (operators+=setOperator operands+=fromFirstOperand)* ({this.spark}? pipes+=pipeClause)* ;

fromFirstOperand : from=fromClause (branches+=fromFirstBranch+ | {this.spark}? order=orderByClause? limit=limitClause?) ;

fromFirstBranch
    : insert=insertClause? select=selectClause ({!this.spark}? view=lateralView)? where=whereClause? groupBy=groupByClause?
      having=havingClause? window=windowClause? qualify=qualifyClause?
      order=orderByClause? cluster=clusterByClause? distribute=distributeByClause? sort=sortByClause? limit=limitClause?
    ;

insertClause
    : {this.spark}? special=sparkInsert                                                         # specialInsert
    | {!this.spark}? KW_INSERT KW_INTO KW_TABLE? table=tableOrPartition columns=columnList?     # insertInto
    | {!this.spark}? KW_INSERT KW_OVERWRITE KW_TABLE table=tableOrPartition guard=ifNotExists?  # overwriteTable
    | {!this.spark}? KW_INSERT KW_OVERWRITE local=KW_LOCAL? KW_DIRECTORY path=StringLiteral
      rows=rowFormat? files=storageFormat? guard=ifNotExists?                                   # overwriteDirectory
    ;

// The first row may name the columns.
valuesClause : KW_VALUES LPAREN cells+=namedCell (COMMA cells+=namedCell)* RPAREN (COMMA rows+=valuesRow)* ;

namedCell : cell=expression (KW_AS? alias=identifier)? ;

valuesRow : LPAREN cells+=expression (COMMA cells+=expression)* RPAREN ;

whereClause : KW_WHERE condition=expression ;

groupByClause
    : {this.spark}? special=sparkGroupBy
    | {!this.spark}? KW_GROUP KW_BY prefix=(KW_ROLLUP | KW_CUBE) LPAREN keys+=expression (COMMA keys+=expression)* RPAREN
    | {!this.spark}? KW_GROUP KW_BY keys+=expression (COMMA keys+=expression)* (KW_WITH kind=(KW_ROLLUP | KW_CUBE))?
      (KW_GROUPING KW_SETS LPAREN sets+=groupingSet (COMMA sets+=groupingSet)* RPAREN)?
    | {!this.spark}? KW_GROUP KW_BY open=LPAREN close=RPAREN
    ;

groupingSet
    : LPAREN {this.commit}? (keys+=expression (COMMA keys+=expression)*)? RPAREN
    | keys+=expression
    ;

havingClause : KW_HAVING condition=expression ;

// In Spark, QUALIFY as an alias needs a second try: see src/sql/retag.ts.
qualifyClause : KW_QUALIFY {this.commit}? condition=expression ;

orderByClause : KW_ORDER KW_BY keys+=sortKey (COMMA keys+=sortKey)* ;

sortByClause
    : KW_SORT KW_BY
      ({!this.spark}? LPAREN {this.commit}? keys+=sortKey (COMMA keys+=sortKey)* RPAREN | keys+=sortKey (COMMA keys+=sortKey)*)
    ;

clusterByClause : KW_CLUSTER KW_BY keys=keyList ;

distributeByClause : KW_DISTRIBUTE KW_BY keys=keyList ;

keyList
    : {!this.spark}? LPAREN {this.commit}? keys+=expression (COMMA keys+=expression)* RPAREN
    | keys+=expression (COMMA keys+=expression)*
    ;

sortKey : (key=expression | {this.spark}? all=KW_ALL) direction=(KW_ASC | KW_DESC)? (KW_NULLS nulls=(KW_FIRST | KW_LAST))? ;

limitClause
    : {!this.spark}? KW_LIMIT (offset=Number COMMA count=Number | count=Number (KW_OFFSET offset=Number)?)
    | {this.spark}? special=sparkLimit
    ;
