// Conditions, values, calls and literals. Alternatives that come earlier bind tighter.
parser grammar ExpressionParser;

// Two rules, so that the AND of `x BETWEEN a AND b` cannot be taken for an operator.
expression
    : nots+=KW_NOT* (self=value relational=relationalTest? | exists=existsTest) equalities+=equality*
      test=isTest?                                                                              # condition
    | left=expression operator=KW_AND right=expression                                          # junction
    | left=expression operator=KW_OR right=expression                                           # junction
    ;

relationalTest
    : {!this.spark}? operator=(LESSTHAN | LESSTHANOREQUALTO | GREATERTHAN | GREATERTHANOREQUALTO) right=value
    | {!this.spark}? not=KW_NOT? operator=KW_LIKE (right=value | quantifier=(KW_ANY | KW_ALL) patterns=valuesRow)
    | {this.spark}? not=KW_NOT? operator=(KW_LIKE | KW_ILIKE) {this.commit}?
      (quantifier=(KW_ANY | KW_SOME | KW_ALL) {this.commit}? patterns=valuesRow | right=value (KW_ESCAPE escape=StringLiteral)?)
    | not=KW_NOT? operator=(KW_RLIKE | KW_REGEXP) right=value
    | not=KW_NOT? operator=KW_BETWEEN right=value KW_AND upper=value
    | not=KW_NOT? operator=KW_IN (list=parenthesized | unknownList=PLACEHOLDER)
    | {!this.spark}? operator=(EQUAL | NOTEQUAL | LESSTHAN | LESSTHANOREQUALTO | GREATERTHAN | GREATERTHANOREQUALTO)
      quantifier=(KW_ANY | KW_SOME | KW_ALL) LPAREN subquery=selectStatement RPAREN
    ;

equality
    : ({!this.spark}? operator=(EQUAL | EQUAL_NS | NOTEQUAL) | is=KW_IS not=KW_NOT? KW_DISTINCT KW_FROM)
      (operand=value relational=relationalTest? | exists=existsTest)
    ;

existsTest : keyword=KW_EXISTS LPAREN subquery=innerQuery RPAREN ;

isTest : KW_IS not=KW_NOT? what=(KW_NULL | KW_TRUE | KW_FALSE | KW_UNKNOWN) ;

value
    : {this.spark}? special=sparkValue                                                          # specialValue
    | self=functionCall                                                                         # callValue
    | self=constant                                                                             # constantValue
    | name=identifier                                                                           # columnValue
    | {!this.spark}? LPAREN amount=(StringLiteral | Number) RPAREN unit=intervalUnit            # intervalValue
    | {!this.spark}? KW_INTERVAL (amount=(StringLiteral | Number) | LPAREN computed=expression RPAREN) unit=intervalUnit # intervalValue
    | list=parenthesized                                                                        # parenthesizedValue
    | self=castCall                                                                             # castValue
    | keyword=KW_CASE subject=expression? branches+=whenClause+ (KW_ELSE otherwise=expression)? KW_END # caseValue
    | {!this.spark}? KW_EXTRACT LPAREN field=timeField KW_FROM source=expression RPAREN         # extractValue
    | {!this.spark}? KW_FLOOR LPAREN source=expression (KW_TO field=timeField)? RPAREN          # floorValue
    | left=value
      ( operator=DOT name=identifier
      | operator=LSQUARE index=expression RSQUARE
      | {this.spark}? operator=LSQUARE key=STAR RSQUARE
      | {this.spark}? operator=(DOUBLE_COLON | TRY_DOUBLE_COLON) type=dataType
      | {this.spark}? operator=COLON (name=identifier | LSQUARE key=(StringLiteral | Number | STAR) RSQUARE)
      | {this.spark}? operator=KW_COLLATE {this.commit}? name=identifier
      )                                                                                         # access
    | operator=(PLUS | MINUS | TILDE) operand=value                                             # unary
    | left=value {!this.spark}? operator=BITWISEXOR right=value                                 # binary
    | left=value operator=(STAR | DIVIDE | MOD | DIV) right=value                               # binary
    | left=value (operator=(PLUS | MINUS) | {this.spark}? operator=CONCATENATE) right=value      # binary
    | left=value {!this.spark}? operator=CONCATENATE right=value                                # binary
    | left=value {this.spark}? (operator=LESSTHAN shift+=LESSTHAN | operator=GREATERTHAN shift+=GREATERTHAN shift+=GREATERTHAN?)
      right=value                                                                               # binary
    | left=value operator=AMPERSAND right=value                                                 # binary
    | left=value {this.spark}? operator=BITWISEXOR right=value                                  # binary
    | left=value operator=BITWISEOR right=value                                                 # binary
    | left=value {this.spark}?
      operator=(EQUAL | EQUAL_NS | NOTEQUAL | LESSTHAN | LESSTHANOREQUALTO | GREATERTHAN | GREATERTHANOREQUALTO)
      right=value                                                                               # binary
    ;

// `((SELECT ...) UNION ...)` looks like a list of expressions until the UNION, so a list may be continued as a query.
parenthesized
    : LPAREN items+=expression (COMMA items+=expression)* (RPAREN | rest=queryRest RPAREN)
    | LPAREN first=querySpecification rest=queryRest RPAREN
    | {this.spark}? LPAREN leading=leadingQuery RPAREN
    ;

whenClause : keyword=KW_WHEN when=expression KW_THEN then=expression ;

castCall : KW_CAST LPAREN operand=expression KW_AS type=dataType ({!this.spark}? KW_FORMAT format=StringLiteral)? RPAREN ;

timeField : token=(KW_YEAR | KW_QUARTER | KW_MONTH | KW_WEEK | KW_DAY | KW_DAYOFWEEK | KW_HOUR | KW_MINUTE | KW_SECOND) ;

// Without the commit, only a later USING would tell `(map(...)` from a MAP query.
functionCall
    : name=functionName LPAREN {this.commit}?
      ( star=STAR {this.spark || this.commit}?
      | quantifier=(KW_DISTINCT | KW_ALL | KW_LEADING | KW_TRAILING | KW_BOTH)?
        (items+=argument (COMMA items+=argument)*)? ({this.spark}? KW_PLACING {this.commit}? placing=value)?
        (from=KW_FROM trimmed=argument ({this.spark}? KW_FOR length=value)?)?
      )
      ( {this.spark}? nulls=nullTreatment? RPAREN (KW_WITHIN KW_GROUP LPAREN order=orderByClause RPAREN)?
        (KW_FILTER LPAREN filter=whereClause RPAREN)? nulls=nullTreatment? (KW_OVER window=windowSpecification)?
      | {!this.spark}? nulls=nullTreatment RPAREN KW_OVER window=windowSpecification
      | {!this.spark}? RPAREN
        ( nulls=nullTreatment? KW_OVER window=windowSpecification
        | KW_WITHIN KW_GROUP LPAREN order=orderByClause RPAREN
        )?
      )
    ;

nullTreatment : kind=(KW_IGNORE | KW_RESPECT) KW_NULLS ;

constant
    : {!this.spark}? amount=(StringLiteral | Number) unit=intervalUnit                          # intervalConstant
    | self=(Number | IntegralLiteral | NumberLiteral | KW_TRUE | KW_FALSE)                      # tokenConstant
    | self=StringLiteral more+=StringLiteral*                                                   # stringConstant
    | KW_NULL                                                                                   # nullConstant
    | type=(KW_DATE | KW_TIMESTAMP | KW_TIMESTAMPLOCALTZ) text=StringLiteral                    # typedConstant
    | name=(KW_CURRENT_DATE | KW_CURRENT_TIMESTAMP)                                             # clockConstant
    | charset=CharSetName text=CharSetLiteral                                                   # charsetConstant
    | QUESTION                                                                                  # parameterConstant
    ;

intervalUnit
    : from=KW_YEAR KW_TO to=KW_MONTH
    | from=KW_DAY KW_TO to=KW_SECOND
    | from=(KW_YEAR | KW_MONTH | KW_DAY | KW_HOUR | KW_MINUTE | KW_SECOND)
    ;
