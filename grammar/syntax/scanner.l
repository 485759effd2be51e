/* The scanner. It knows no keywords: see layout.c. */
%option reentrant nodefault noyywrap nounput noinput 8bit never-interactive
%option prefix="rules_" extra-type="Parse *"
%option noyyalloc noyyrealloc noyyfree

%top{
#include "grammar/syntax/parser.h"
#include "grammar/syntax/tokens.h"

#define YY_USER_ACTION yyextra->offset += yyleng;
#define YY_FATAL_ERROR(message) out_of_memory() /* only for lack of memory */
#define MARK(kind) scan_mark(yyextra, kind, yyleng)
#define MISTAKE(cause, hint) scan_mistake(yyextra, yyleng, cause, hint)
}

LETTER [A-Za-z_\x80-\xff]

%%

[ \t\r\f\v]+ |
"#"[^\n]*                     ;
\n                            MARK(TOKEN_NEWLINE);
{LETTER}({LETTER}|[0-9])*     scan_word(yyextra, yyleng);
[0-9]+("."[0-9]+)?            scan_number(yyextra, yyleng);
\"\"\"(\"?\"?[^"])*\"\"\"     scan_string(yyextra, yyleng, 3);
\"([^"\\\n]|\\.)*\"           scan_string(yyextra, yyleng, 1);
"=="                          MARK(TOKEN_EQUAL);
"!="                          MARK(TOKEN_UNEQUAL);
"<="                          MARK(TOKEN_AT_MOST);
">="                          MARK(TOKEN_AT_LEAST);
"+="                          MARK(TOKEN_ADD_TO);
"-="                          MARK(TOKEN_TAKE_FROM);
"|="                          MARK(TOKEN_JOIN_TO);
"&="                          MARK(TOKEN_NARROW_TO);
"->"                          MARK(TOKEN_ARROW);
".."                          MARK(TOKEN_DOTS);
[-+*/%|&<>=(){}\[\],:;]       MARK(yytext[0]);

\"\"\"(\"?\"?[^"])*           MISTAKE("this text has no closing \"\"\"", "add it where the text ends");
\"([^"\\\n]|\\.)*             { MISTAKE("this text has no closing quote on its line",
                                        "close it with \", or put \"\"\" round several lines"); }
'[^'\n]*'                     MISTAKE("single quotes do not make a text", "use double quotes: \"");
("//"|"/*")[^\n]*             MISTAKE("this is not how a comment starts", "start it with #");
"&&"                          MISTAKE("there is no `&&`", "write `and`");
"||"                          MISTAKE("there is no `||`", "write `or`");
"!"                           MISTAKE("there is no `!`", "write `not`");
"~"                           MISTAKE("there is no `~`", "the cells outside S are `all - S`");
"++"                          MISTAKE("there is no `++`", "write `+= 1`");
"=>"                          MISTAKE("there is no `=>`", "write `->` to move a piece, `>=` to compare");
"=<"                          MISTAKE("there is no `=<`", "write `<=`");
"<>"|"~="                     MISTAKE("this is not how to say unequal", "write `!=`");
"==="                         MISTAKE("there is no `===`", "write `==`");
":="                          MISTAKE("there is no `:=`", "write `=`");
[*/%]"="                      MISTAKE("only +, -, | and & go before `=`", "write it out: n = n * 2");
"**"|"^"                      MISTAKE("there is no such operator", "multiply, or look the value up in a list");
"..."                         MISTAKE("a range has two dots", "write it as 1..6");
"."                           MISTAKE("a dot has no meaning here", "write x(c) rather than c.x, and 0.5 rather than .5");
"?"                           MISTAKE("there is no `?`", "write `a if condition else b`");
[\x01-\x1f\x7f]               { MISTAKE("this is a control character, such as a terminal's colour codes have",
                                        "delete it, or copy the rules again as plain text"); }
.                             MISTAKE("this character has no meaning in a rule file", "delete it");

%%

void *yyalloc(yy_size_t size, yyscan_t scanner) { return heap_resize(NULL, size, 1); }
void *yyrealloc(void *block, yy_size_t size, yyscan_t scanner) { return heap_resize(block, size, 1); }
void yyfree(void *block, yyscan_t scanner) { heap_free(block); }

void scan_source(Parse *parse, int from, int to) {
  yyscan_t scanner;
  yylex_init_extra(parse, &scanner);
  parse->offset = from;
  yy_scan_bytes(parse->source->text + from, to - from, scanner);
  yylex(scanner);
  yylex_destroy(scanner);
}
