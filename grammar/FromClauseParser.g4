// Tables, subqueries, joins, lateral views, samples and table functions.
parser grammar FromClauseParser;

fromClause
    : KW_FROM source=joinSource
    | {!this.spark}? KW_FROM KW_UNIQUEJOIN unique+=uniqueJoinSource (COMMA unique+=uniqueJoinSource)+
    ;

joinSource : self=relation joins+=join* ;

join
    : COMMA right=relation
    | {this.spark}? (view=sparkLateralView | pivot=pivotClause | unpivot=unpivotClause)
    | ({this.spark}? natural=KW_NATURAL)?
      ( KW_INNER
      | kind=KW_CROSS
      | kind=(KW_LEFT | KW_RIGHT | KW_FULL) KW_OUTER?
      | KW_LEFT kind=KW_SEMI
      | {this.spark}? KW_LEFT? kind=(KW_BARE_SEMI | KW_ANTI)
      )? keyword=KW_JOIN right=relation (KW_ON on=expression | KW_USING columns=columnList)?
    ;

relation : ({this.spark}? lateral=KW_LATERAL)? self=relationPrimary ({!this.spark}? views+=lateralView)* ;

// A parenthesis may open a query or a join, and `((SELECT ...) UNION ...)` looks like a join until the UNION.
// So a parenthesized source may be continued as a query, and the visitor checks that it is one.
relationPrimary
    : {this.spark}? stream=streamSource naming=relationAlias?                                   # streamRelation
    | self=tableSource                                                                          # namedRelation
    | LPAREN (body=leadingQuery | (first=querySpecification | source=joinSource) rest=queryRest) RPAREN
      ({this.spark}? sparkSample)? (KW_AS? alias=identifier ({this.spark}? columns=columnList)?)? # parenthesizedRelation
    | {this.spark}? call=functionCall naming=relationAlias?                                     # callRelation
    | {this.spark}? inline=inlineTable                                                          # inlineRelation
    | {this.spark}? LPAREN history=describeDelta RPAREN naming=relationAlias?                   # historyRelation
    | {!this.spark}? KW_TABLE LPAREN rows=valuesClause RPAREN KW_AS? alias=identifier columns=columnList # valuesRelation
    | {!this.spark}? call=partitionedTableFunction                                              # functionRelation
    ;

tableSource
    : {!this.spark}? name=tableName properties=propertyList? sample=tableSample? version=timeTravel? (KW_AS? alias=identifier)?
    | {this.spark}? name=tableName (asOf=sparkTimeTravel | at=AtVersion)? (KW_WITH propertyList)? fraction=sparkSample? (KW_AS? alias=identifier columns=columnList?)?
    ;

tableName
    : {this.spark}? computed=identifierClause
    | first=identifier (DOT second=identifier (DOT third=identifier ({this.spark}? DOT fourth=identifier)?)?)?
    ;

tableSample
    : KW_TABLESAMPLE LPAREN KW_BUCKET bucket=Number KW_OUT KW_OF buckets=Number
      (KW_ON keys+=expression (COMMA keys+=expression)*)? RPAREN                                # bucketSample
    | KW_TABLESAMPLE LPAREN (amount=Number unit=(KW_PERCENT | KW_ROWS) | size=ByteLengthLiteral) RPAREN # splitSample
    ;

timeTravel : KW_FOR kind=(KW_SYSTEM_TIME | KW_SYSTEM_VERSION) KW_AS KW_OF point=expression ;

lateralView
    : (KW_LATERAL KW_VIEW outer=KW_OUTER? | comma=COMMA KW_LATERAL KW_VIEW) call=functionCall alias=identifier
      (KW_AS columns+=identifier (COMMA columns+=identifier {this.commit}?)*)?
    | COMMA? KW_LATERAL KW_TABLE LPAREN rows=valuesClause RPAREN KW_AS? alias=identifier
      (LPAREN columns+=identifier (COMMA columns+=identifier)* RPAREN)?
    ;

partitionedTableFunction
    : name=identifier LPAREN KW_ON
      (table=tableSource | call=partitionedTableFunction | LPAREN body=query RPAREN KW_AS? bodyAlias=identifier)
      partitioning=partitioningSpecification?
      (Identifier LPAREN parameters+=expression RPAREN (COMMA Identifier LPAREN parameters+=expression RPAREN)*)?
      RPAREN alias=identifier?
    ;

uniqueJoinSource
    : preserve=KW_PRESERVE? name=tableName sample=tableSample? (KW_AS? alias=identifier)?
      LPAREN keys+=expression (COMMA keys+=expression)* RPAREN
    ;
